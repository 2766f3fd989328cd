package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	assets "seckill"
	"seckill/cmd/seckill/deadletters"
	"seckill/localstack"
)

// SQS hides the messages that have been read for only a short time. This many can be read well within it.
const maxLettersShown = 1000

type redriveCommand struct {
	stackFlags
	AWSEndpoint string   `name:"aws-endpoint" placeholder:"URL" help:"The AWS emulator that has the queues. seckill dev prints it."`
	Name        string   `placeholder:"STACK" help:"The stack's name there, if seckill dev printed one."`
	Queue       *string  `placeholder:"NAME" help:"Only this queue, such as OrderQueue."`
	Send        bool     `xor:"action" help:"Send the dead letters back to their queue."`
	Discard     bool     `xor:"action" help:"Delete the dead letters with the given ids for good."`
	JSON        bool     `help:"Print the result as JSON, with each message's body."`
	IDs         []string `arg:"" optional:"" name:"id" help:"Only the messages with these ids."`
}

type redriveReport struct {
	Queues []deadletters.Report `json:"queues"`
}

func (c *redriveCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout)
}

func (c *redriveCommand) run(ctx context.Context, stdout io.Writer) error {
	ids := strings.Fields(strings.ToLower(strings.ReplaceAll(strings.Join(c.IDs, " "), ",", " ")))
	// An empty shell variable must not turn one message into all of them.
	if len(ids) == 0 && (c.Discard || len(c.IDs) > 0) {
		return errors.New("give a message's id; seckill redrive with no --send or --discard lists them")
	}
	client, queues, err := c.findQueues(ctx)
	if err != nil {
		return err
	}
	if c.Queue != nil {
		queue, err := deadletters.Named(queues, *c.Queue)
		if err != nil {
			return err
		}
		queues = []deadletters.Queue{queue}
	}
	reports, err := c.visit(ctx, client, queues, ids)
	// What was done before a failure is printed too.
	return errors.Join(printResult(stdout, c.JSON, redriveReport{reports}, describeLetters(reports, time.Now())), err)
}

func (c *redriveCommand) findQueues(ctx context.Context) (*sqs.Client, []deadletters.Queue, error) {
	onEmulator := c.AWSEndpoint != "" || c.Name != ""
	switch {
	case onEmulator == (c.Stack != nil):
		return nil, nil, errors.New("give either --stack NAME, or the --aws-endpoint that seckill dev printed")
	case onEmulator:
		return c.findOnEmulator(ctx)
	}
	stack, err := c.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	queues, err := deadletters.Find(ctx, assets.Template, stack.Resource)
	if err == nil && len(queues) == 0 {
		err = fmt.Errorf("the stack %s has none of Seckill's queues", stack.Name)
	}
	return sqs.NewFromConfig(stack.AWS), queues, err
}

func (c *redriveCommand) findOnEmulator(ctx context.Context) (*sqs.Client, []deadletters.Queue, error) {
	endpoint, err := localstack.NewEndpoint(strings.TrimSpace(c.AWSEndpoint))
	if err != nil {
		return nil, nil, err
	}
	context.AfterFunc(ctx, endpoint.Close)
	if err := endpoint.Check(ctx); err != nil {
		return nil, nil, err
	}
	client := sqs.NewFromConfig(endpoint.Config)
	stack := cmp.Or(strings.TrimSpace(c.Name), localstack.LastingName)
	queues, err := deadletters.Find(ctx, assets.Template, deadletters.OnEmulator(client, stack))
	if err == nil && len(queues) == 0 {
		err = fmt.Errorf("the emulator has no stack named %s: use the --aws-endpoint and --name that seckill dev printed", stack)
	}
	return client, queues, err
}

// visit reports only the letters with these ids, if there are any, and fails for one that is missing.
func (c *redriveCommand) visit(ctx context.Context, client *sqs.Client, queues []deadletters.Queue, ids []string) ([]deadletters.Report, error) {
	fate := deadletters.Kept
	most := math.MaxInt
	switch {
	case c.Send:
		fate = deadletters.Resent
	case c.Discard:
		fate = deadletters.Discarded
	case len(ids) == 0:
		most = maxLettersShown
	}
	chosen := func(id string) bool { return len(ids) == 0 || slices.Contains(ids, id) }
	reports, failures := make([]deadletters.Report, len(queues)), make([]error, len(queues))
	var visiting sync.WaitGroup
	for i, queue := range queues {
		visiting.Go(func() {
			reports[i], failures[i] = deadletters.Visit(ctx, client, queue, most, func(id string) deadletters.Fate {
				if chosen(id) {
					return fate
				}
				return deadletters.Kept
			})
			reports[i].Letters = slices.DeleteFunc(reports[i].Letters, func(l deadletters.Letter) bool { return !chosen(l.ID) })
		})
	}
	visiting.Wait()
	if err := errors.Join(failures...); err != nil {
		return reports, err
	}
	for _, report := range reports {
		for _, letter := range report.Letters {
			ids = slices.DeleteFunc(ids, func(id string) bool { return id == letter.ID })
		}
	}
	if len(ids) > 0 {
		return reports, fmt.Errorf("found no dead letter %s: it is gone, or another reader hides it for now", strings.Join(ids, ", "))
	}
	return reports, nil
}

func describeLetters(reports []deadletters.Report, now time.Time) string {
	var text strings.Builder
	for _, report := range reports {
		fmt.Fprintf(&text, "%s: %d dead", report.Queue, report.Count)
		unlisted := report.Count - len(report.Letters)
		if unlisted > 0 {
			fmt.Fprintf(&text, ", %d not listed", unlisted)
		}
		text.WriteString("\n")
		for _, letter := range report.Letters {
			fmt.Fprintf(&text, "  %s  %-9s  %s old  %s\n", letter.ID, letter.Fate, now.Sub(letter.SentAt).Round(time.Second), letter.Summary)
		}
	}
	return text.String()
}
