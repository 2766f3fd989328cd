// Command teststack runs one stack on embedded stores, for one browser test.
//
// Its argument is the JSON of options. Once the stack is up, it prints one line with the JSON of
// addresses. It stops when its standard input closes, so it cannot outlive the test. It then fails
// if a function has made a call that its role would deny. Everything listens on loopback.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"strings"

	"seckill/localstack"
	"seckill/localstack/stacktest"
)

// addresses is what a test needs to use its stack. ../fixtures/stack.ts has the same fields.
type addresses struct {
	URL         string `json:"url"`
	ControlURL  string `json:"controlUrl"`
	OIDCURL     string `json:"oidcUrl"`
	BuyerSecret string `json:"buyerSecret"`
	AdminSecret string `json:"adminSecret"`
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: teststack OPTIONS_AS_JSON")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "teststack:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, argument string) error {
	var wanted options
	decoder := json.NewDecoder(strings.NewReader(argument))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&wanted); err != nil {
		return fmt.Errorf("read the options: %w", err)
	}
	setup, err := configure(wanted)
	if err != nil {
		return err
	}
	roles := stacktest.WatchRoles(&setup.stack)
	stack, err := localstack.Start(ctx, setup.stack)
	if err != nil {
		return fmt.Errorf("start the stack: %w", err)
	}
	if err := setup.finish(ctx, stack); err != nil {
		return err
	}

	control := httptest.NewServer(controlAPI(stack, setup))
	defer control.Close()
	ready := addresses{URL: stack.URL, ControlURL: control.URL, BuyerSecret: stack.Options.BuyerSecret, AdminSecret: stack.Options.AdminSecret}
	if setup.oidc != nil {
		ready.OIDCURL = setup.oidc.Addr()
	}
	if err := json.NewEncoder(os.Stdout).Encode(ready); err != nil {
		return fmt.Errorf("print the addresses: %w", err)
	}

	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return fmt.Errorf("wait for the test to end: %w", err)
	}
	stack.Abort()
	return checkRoles(roles, stack)
}

func checkRoles(roles stacktest.Roles, stack *localstack.Stack) error {
	var denied []error
	for function, recorder := range roles {
		if _, err := recorder.Judge(stack.Functions[function].Statements); err != nil {
			denied = append(denied, fmt.Errorf("the policy of %s in template.yaml: %w", function, err))
		}
	}
	return errors.Join(denied...)
}
