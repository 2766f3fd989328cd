package awsstack

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/servicequotas"
)

// ConcurrencyQuota returns how many instances of all its functions the account may run at once in the Region.
func (s *Stack) ConcurrencyQuota(ctx context.Context) (int, error) {
	quota, err := readQuota(ctx, servicequotas.NewFromConfig(s.AWS), "lambda", "Concurrent executions")
	if err != nil {
		return 0, fmt.Errorf("reading Lambda's quota of concurrent executions: %w", err)
	}
	return int(quota), nil
}
