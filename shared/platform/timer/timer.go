// Package timer has EventBridge Scheduler start a sweep when work falls due. A timer is only a
// hint: the ledger holds the deadline, and reconcile starts the sweep if no timer does.
package timer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"

	"seckill/shared/platform"
	"seckill/shared/platform/queue"
)

const (
	// Deadlines in one slot share a schedule, so a rush creates a few and not thousands.
	slot = 5 * time.Second
	// What Scheduler does with a time in the past is not documented.
	minLead = time.Second
)

// Timer creates schedules.
type Timer struct {
	client *scheduler.Client
	group  string
	target types.Target
	now    func() time.Time
	// created has the times of the schedules that are known to exist, by name.
	created map[string]time.Time
}

// New returns a timer that targets the timer queue.
func New(host *platform.Host) *Timer {
	return &Timer{
		client: scheduler.NewFromConfig(host.AWS),
		group:  host.Env.Required("SECKILL_TIMER_GROUP"),
		target: types.Target{
			Arn:     aws.String(host.Env.Required("SECKILL_TIMER_QUEUE_ARN")),
			RoleArn: aws.String(host.Env.Required("SECKILL_TIMER_ROLE_ARN")),
			Input:   aws.String(queue.Encode(queue.Sweep{Kind: queue.SweepDue})),
		},
		now:     host.Now,
		created: map[string]time.Time{},
	}
}

// SweepAt makes sure that a sweep starts soon after due. It is safe to repeat.
// A sweep does all work that is due, so one schedule serves every sale.
func (t *Timer) SweepAt(ctx context.Context, due time.Time) error {
	now := t.now()
	earliest := now.Add(minLead)
	if due.Before(earliest) {
		due = earliest
	}
	at := due.Truncate(slot).Add(slot).UTC()
	name := "sweep-" + strconv.FormatInt(at.Unix(), 10)
	if _, ok := t.created[name]; ok {
		return nil
	}
	_, err := t.client.CreateSchedule(ctx, &scheduler.CreateScheduleInput{
		Name: &name, GroupName: &t.group, Target: &t.target,
		ScheduleExpression:    aws.String(at.Format("at(2006-01-02T15:04:05)")),
		FlexibleTimeWindow:    &types.FlexibleTimeWindow{Mode: types.FlexibleTimeWindowModeOff},
		ActionAfterCompletion: types.ActionAfterCompletionDelete,
	})
	if _, exists := errors.AsType[*types.ConflictException](err); err != nil && !exists {
		return fmt.Errorf("create schedule %s: %w", name, err)
	}
	maps.DeleteFunc(t.created, func(_ string, at time.Time) bool { return at.Before(now) })
	t.created[name] = at
	return nil
}
