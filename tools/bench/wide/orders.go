package main

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
	"seckill/tools/bench/rig"
)

const pastPaymentWindow = 31 * time.Minute

// placeOrders sells a sale out, a unit to each buyer.
func placeOrders(ctx context.Context, s *shop) error { return s.sell(ctx, s.size) }

func (s *shop) sell(ctx context.Context, units int) (err error) {
	s.sale, err = s.OpenSale(ctx, units, nil)
	if err != nil {
		return err
	}
	s.orders, err = s.Rush(ctx, s.sale, units)
	if err != nil {
		return err
	}
	_, err = s.AwaitOrders(ctx, units)
	return err
}

// eachOrder has every buyer call a route of their order, and checks the answer's status.
func (s *shop) eachOrder(ctx context.Context, method, suffix string, body rig.Fields, want string) error {
	return rig.Crowd(ctx, len(s.orders), func(ctx context.Context, i int) error {
		var reply struct{ Status string }
		if err := s.Buyer(i).Call(ctx, method, "/api/orders/"+s.orders[i]+suffix, body, &reply); err != nil || reply.Status == want {
			return err
		}
		return fmt.Errorf("want the status %s, got %q", want, reply.Status)
	})
}

func poll(ctx context.Context, s *shop) error {
	return s.eachOrder(ctx, "GET", "", nil, "pending_payment")
}

func listOwnOrders(ctx context.Context, s *shop) error {
	return rig.Crowd(ctx, 100, func(ctx context.Context, i int) error {
		var page struct{ Items []apiclient.Order }
		err := s.Buyer(i%s.size).Get(ctx, "/api/orders", &page)
		return expect("orders", 1, len(page.Items), err)
	})
}

func credit(ctx context.Context, s *shop) error {
	return rig.Crowd(ctx, s.size, func(ctx context.Context, i int) error {
		return s.Admin.Post(ctx, "/api/admin/accounts/"+rig.BuyerName(i)+"/credits", rig.Fields{"amount": rig.Price}, nil)
	})
}

func pay(ctx context.Context, s *shop) error {
	if err := s.eachOrder(ctx, "POST", "/payments", rig.Fields{"method": "balance"}, "succeeded"); err != nil {
		return err
	}
	return s.awaitStanding(ctx, seckill.Standing{Phase: seckill.PhaseSoldOut})
}

func havePaid(ctx context.Context, s *shop) error {
	if err := credit(ctx, s); err != nil {
		return err
	}
	return pay(ctx, s)
}

func cancel(ctx context.Context, s *shop) error {
	if err := s.eachOrder(ctx, "POST", "/cancel", nil, "cancelled"); err != nil {
		return err
	}
	return s.awaitStanding(ctx, seckill.Standing{Phase: seckill.PhaseOpen, Available: int64(s.size)})
}

// expire sends the timer's message itself, since schedules fire by the real clock.
func expire(ctx context.Context, s *shop) error {
	s.Skip(pastPaymentWindow)
	_, err := sqs.NewFromConfig(s.Runner.AWS).SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl: aws.String(s.Runner.Queues["TimerQueue"].URL), MessageBody: aws.String(queue.Encode(queue.Sweep{Kind: queue.SweepDue})),
	})
	if err != nil {
		return err
	}
	return s.awaitStanding(ctx, seckill.Standing{Phase: seckill.PhaseOpen, Available: int64(s.size)})
}

func (s *shop) awaitStanding(ctx context.Context, want seckill.Standing) error {
	return rig.Await(ctx, fmt.Sprintf("the sale to show %+v", want), func() (bool, error) {
		var got seckill.Standing
		err := s.Admin.Get(ctx, "/api/sales/"+s.sale, &got)
		return got == want, err
	})
}
