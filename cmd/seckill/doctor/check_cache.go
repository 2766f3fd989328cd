package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"seckill/shared/platform/apiclient"
)

// Both checks read /api/health, which signs in to the cache and runs a script as a buy does.
var (
	cacheSignInCheck = check{name: "iam-sign-in", run: checkCacheSignIn}
	scriptsCheck     = check{name: "scripts", run: checkScripts}
)

// The reasons that /api/health gives for a failure.
const (
	reasonSignIn      = "sign_in"
	reasonUnreachable = "unreachable"
	reasonScript      = "script"
	reasonMemory      = "memory"
	reasonLedger      = "ledger"
)

const unreachableFix = "See that the cache is available in ElastiCache, and that the functions' subnets and security group reach its ports 6379 and 6380."

type health struct {
	Clock  string `json:"clock"`
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// readHealth returns an error only if health neither passed nor gave a reason.
func readHealth(ctx context.Context, api apiclient.Client) (health, error) {
	found, err := retry(ctx, func() (health, error) {
		var found health
		reply, err := api.Send(ctx, http.MethodGet, "/api/health", nil)
		if err != nil {
			return found, err
		}
		if reply.Problem != nil {
			_ = json.Unmarshal(reply.Body, &found) // A proxy's error page gives no reason.
		}
		err = reply.Decode(&found)
		return found, err
	})
	if err != nil && found.Reason == "" {
		return found, fmt.Errorf("reading /api/health: %w", err)
	}
	return found, nil
}

func checkCacheSignIn(ctx context.Context, s *session) Result {
	if !s.server.CacheUsesIAM {
		return notApplicable("This deployment's cache does not use IAM.")
	}
	found, err := readHealth(ctx, s.API)
	if err != nil {
		return couldNotTry(err)
	}
	switch found.Reason {
	case reasonSignIn:
		return failed("The cache refused the sign-in: "+found.Detail+".",
			"If the cache's IamAuthenticationThrottling metric is above 0, wait a minute. Otherwise see that its user is active and in "+
				"its user group, and that no policy of your organization denies elasticache:Connect.")
	case reasonUnreachable:
		return failed("The cache did not answer: "+found.Detail+".", unreachableFix)
	}
	return passed("The cache accepts the function's IAM token.")
}

func checkScripts(ctx context.Context, s *session) Result {
	found, err := readHealth(ctx, s.API)
	if err != nil {
		return couldNotTry(err)
	}
	detail := "No script ran: " + found.Detail + "."
	switch found.Reason {
	case "":
		return passed(fmt.Sprintf("The cache runs the gate's scripts, which read its clock with %s.", found.Clock))
	case reasonLedger:
		// The ledger is read last, and the order check reports on it.
		return passed("The cache runs the gate's scripts.")
	case reasonScript:
		return failed(detail, "Give the cache's user the access string in infra/cache.yaml. Scripts need TIME or PEXPIRETIME. "+
			"The log of the shop function has the cache's own words.")
	case reasonMemory:
		return failed(detail, "Raise the cache's limit on stored data, or remove it.")
	case reasonSignIn:
		return failed(detail, "Fix the sign-in to the cache first.")
	}
	return failed(detail, unreachableFix)
}
