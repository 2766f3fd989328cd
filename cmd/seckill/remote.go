package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"seckill/cmd/seckill/awsstack"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

// commandTokenTTL outlasts the longest run of a command.
const commandTokenTTL = 6 * time.Hour

// stackFlags name a deployment on AWS.
type stackFlags struct {
	// A pointer, so that an empty shell variable is an error and not the local system.
	Stack  *string `placeholder:"NAME" help:"Use this CloudFormation stack, with your AWS credentials."`
	Region string  `placeholder:"REGION" help:"The stack's Region, if not that of your AWS settings."`
}

func (f stackFlags) open(ctx context.Context) (*awsstack.Stack, error) {
	return awsstack.Open(ctx, *f.Stack, f.Region)
}

// useSecrets puts the stack's secrets where loadSecret looks first.
func useSecrets(ctx context.Context, stack *awsstack.Stack, roles ...token.Role) error {
	for _, role := range roles {
		secret, err := stack.Secret(ctx, role)
		if err != nil {
			return err
		}
		if err := os.Setenv(role.SecretVariable, secret); err != nil {
			return err
		}
	}
	return nil
}

// remoteFlags belong to every command that calls a running deployment.
type remoteFlags struct {
	URL string `default:"http://127.0.0.1:8080" help:"Where Seckill runs."`
	stackFlags
	JSON bool `help:"Print the result as JSON."`
}

// AfterApply is kong's hook. It makes --stack stand for --url and both secrets.
func (f *remoteFlags) AfterApply(ctx context.Context, typed *kong.Context) error {
	if f.Stack == nil {
		return nil
	}
	if slices.ContainsFunc(typed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == "url" }) {
		return errors.New("give --url or --stack, not both")
	}
	stack, err := f.open(ctx)
	if err != nil {
		return err
	}
	f.URL, err = stack.URL()
	if err != nil {
		return err
	}
	return useSecrets(ctx, stack, token.Buyer, token.Admin)
}

// adminClient returns a client of the deployment, signed in as this admin.
func (f *remoteFlags) adminClient(admin token.Caller) (apiclient.Client, error) {
	api, err := apiclient.New(f.URL, 1)
	if err != nil {
		return apiclient.Client{}, err
	}
	minted, err := mintToken(token.Admin, admin, commandTokenTTL)
	return api.As(minted), err
}

// printResult prints the result as JSON, or else its description.
func printResult(stdout io.Writer, asJSON bool, result any, description string) error {
	if !asJSON {
		_, err := io.WriteString(stdout, description)
		return err
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
