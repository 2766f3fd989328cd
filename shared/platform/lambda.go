package platform

import (
	"context"
	"log/slog"
	"os"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
)

// Start is the whole of a function's main: it builds the handler and serves Lambda's events.
func Start[Handler any](build func(*Host) (Handler, error)) {
	log := slog.New(slog.NewJSONHandler(os.Stdout, nil))
	env := NewEnv(os.Getenv)
	handler, err := build(NewHost(env, lambdaConfig(env), log))
	if err != nil {
		log.Error("cannot start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler)
}

// lambdaConfig reads the variables that Lambda sets. The SDK's own loader would link the
// STS, SSO and instance metadata clients into every function, and none is ever called.
func lambdaConfig(env *Env) aws.Config {
	credentials := aws.Credentials{
		AccessKeyID:     env.Required("AWS_ACCESS_KEY_ID"),
		SecretAccessKey: env.Required("AWS_SECRET_ACCESS_KEY"),
		SessionToken:    env.Optional("AWS_SESSION_TOKEN"),
	}
	config := aws.Config{
		Region: env.Required("AWS_REGION"),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return credentials, nil
		}),
	}
	endpoint := env.Optional("AWS_ENDPOINT_URL")
	if endpoint != "" {
		config.BaseEndpoint = &endpoint
	}
	return config
}
