package doctor

import (
	"context"
	"fmt"
)

// usualConcurrency is AWS's default, which the stack's throttles are sized for. A new account may have 10.
const usualConcurrency = 1000

var concurrencyCheck = check{name: "concurrency", run: checkConcurrency}

func checkConcurrency(ctx context.Context, s *session) Result {
	if s.Stack == nil {
		return notApplicable("The account's quota is read only with --stack.")
	}
	quota, err := s.Stack.ConcurrencyQuota(ctx)
	if err != nil {
		return failed(
			fmt.Sprintf("It could not be tried: %v.", err),
			"Use credentials that may call servicequotas:ListServiceQuotas and servicequotas:ListAWSDefaultServiceQuotas.",
		)
	}
	detail := fmt.Sprintf("The account may run %d functions at once.", quota)
	if quota < usualConcurrency {
		return failed(detail, fmt.Sprintf(
			"In Service Quotas for %s, ask for %d of Lambda's \"Concurrent executions\". It is free, and may take days.",
			s.Stack.AWS.Region, usualConcurrency))
	}
	return passed(detail)
}
