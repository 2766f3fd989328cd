// Package doctor tries, on a running deployment, each assumption about AWS that no emulator can test.
//
// A check is a file that declares a value of the type check, and a line in checks.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"seckill/cmd/seckill/awsstack"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

// checks run in this order: the quick ones first, and a cause before its effects.
var checks = []check{
	concurrencyCheck,
	reservationCheck,
	cacheSignInCheck,
	scriptsCheck,
	encodedPathCheck,
	clientAddressCheck,
	stripeCheck,
	orderCheck,
	edgeCachingCheck,
	searchCheck,
	timerCheck,
}

type check struct {
	// name is what people type after --skip.
	name string
	run  func(context.Context, *session) Result
}

// Target is a deployment, and the means to act in it.
type Target struct {
	API                apiclient.Client
	BuyerKey, AdminKey *token.Key
	// Stack is nil if only the deployment's address is known.
	Stack *awsstack.Stack
}

// Options says how to run the checks.
type Options struct {
	// Patience is how long a check waits for one thing to happen.
	Patience time.Duration
	// Skip names checks to leave out.
	Skip []string
	// Watch, if set, is given each result as it comes.
	Watch func(Result)
}

// Report is the result of every check.
type Report struct {
	OK      bool     `json:"ok"`
	Results []Result `json:"checks"`
}

// Names returns the checks' names, in the order in which they run.
func Names() []string {
	names := make([]string, len(checks))
	for i, check := range checks {
		names[i] = check.name
	}
	return names
}

// Run runs the checks, and removes what they made, also if ctx ends first.
// It returns an error only if the checks could not be run.
func Run(ctx context.Context, target Target, options Options) (Report, error) {
	for _, name := range options.Skip {
		if !slices.Contains(Names(), name) {
			return Report{}, fmt.Errorf("there is no check %q; there are %s", name, strings.Join(Names(), ", "))
		}
	}
	if options.Patience <= 0 {
		return Report{}, errors.New("the patience must be more than 0")
	}
	s, err := openSession(ctx, target, options.Patience)
	if err != nil {
		return Report{}, err
	}
	report := Report{OK: true}
	record := func(name string, result Result) {
		result.Name = name
		report.OK = report.OK && result.Outcome != Fail
		report.Results = append(report.Results, result)
		if options.Watch != nil {
			options.Watch(result)
		}
	}
	for _, check := range checks {
		result := Result{Outcome: Skipped, Detail: "Left out with --skip."}
		if !slices.Contains(options.Skip, check.name) {
			result = check.run(ctx, s)
		}
		if ctx.Err() != nil {
			break
		}
		record(check.name, result)
	}
	if err := s.cleanUp(ctx); err != nil {
		record("clean-up", failed(err.Error(), "In the console, delete the test sale and the products named "+productName+"."))
	}
	return report, context.Cause(ctx)
}
