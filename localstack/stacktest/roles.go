package stacktest

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack"
	"seckill/localstack/policy"
	"seckill/shared/platform"
)

// grantsVariable names a file that gets a line for each grant of each stack: `make unused-grants` reads it.
const grantsVariable = "SECKILL_TEST_GRANTS"

// Roles holds what each function's instances have called.
type Roles map[string]*policy.Recorder

// WatchRoles records the calls of a stack that has these options. Clients that a test makes for
// its own use are not watched.
func WatchRoles(options *localstack.Options) Roles {
	watched := Roles{}
	if options.Template != nil {
		return watched
	}
	if options.Code == nil {
		options.Code = localstack.Registry()
	}
	code := map[string]localstack.Code{}
	for function, build := range options.Code {
		recorder := &policy.Recorder{}
		watched[function] = recorder
		code[function] = func(host *platform.Host) (localstack.Handler, error) {
			return build(recorder.Watch(host))
		}
	}
	options.Code = code
	return watched
}

// Judge fails the test if a function has made a call that AWS would refuse it.
func (r Roles) Judge(t testing.TB, deployment *localstack.Deployment) {
	var grants strings.Builder
	for function, recorder := range r {
		used, err := recorder.Judge(deployment.Functions[function].Statements)
		if err != nil {
			t.Errorf("the policy of %s in template.yaml: %v", function, err)
		}
		for grant, wasUsed := range used {
			fmt.Fprintln(&grants, wasUsed, function, grant.Action, strings.ReplaceAll(grant.Resource, deployment.Options.Name+"-", ""))
		}
	}
	path := os.Getenv(grantsVariable)
	if path != "" {
		assert.NoError(t, appendTo(path, grants.String()))
	}
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600) //nolint:gosec // Whoever runs the tests names it.
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
