package awsstack

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/servicequotas"
	"github.com/aws/aws-sdk-go-v2/service/servicequotas/types"

	"seckill/cmd/seckill/capacity"
)

// Account reads what the account and the stack allow.
func (s *Stack) Account(ctx context.Context) (capacity.Account, error) {
	account := capacity.Account{
		Stripe:      s.parameters["StripeSecretName"] != "",
		Reserved:    s.parameters["ReserveConcurrency"] == "true",
		Reservation: capacity.WorkersConcurrency + number(s.parameters["OrdersConcurrency"], capacity.OrdersConcurrency),
		Prepared:    s.Preparation(),
	}
	if s.outputs["BuyRate"] == "" {
		return account, fmt.Errorf("the stack %s has no output BuyRate: it is not a deployment of Seckill", s.Name)
	}
	var err error
	account.TableWrites, account.IndexWrites, err = s.warmWrites(ctx)
	if err != nil {
		return account, err
	}
	client := servicequotas.NewFromConfig(s.AWS)
	for _, quota := range []struct {
		service, name string
		into          *float64
	}{
		{"lambda", "Concurrent executions", &account.Concurrency},
		{"apigateway", "Throttle rate", &account.GatewayRate},
		{"scheduler", "CreateSchedule request rate", &account.ScheduleRate},
	} {
		*quota.into, err = readQuota(ctx, client, quota.service, quota.name)
		if err != nil {
			return account, fmt.Errorf("reading the %s quota %q (--offline needs no account): %w", quota.service, quota.name, err)
		}
	}
	// A route with no throttle of its own can take the whole quota.
	throttle := func(output string) float64 { return number(s.outputs[output], account.GatewayRate) }
	account.Throttles = capacity.Throttles{
		Buy: throttle("BuyRate"), BuyBurst: throttle("BuyBurst"), Admit: throttle("AdmitRate"), Order: throttle("OrderRate"),
		Pay: throttle("PayRate"), Read: throttle("ReadRate"), Other: throttle("OtherRate"),
	}
	return account, nil
}

// Preparation returns the capacity that the stack's parameters hold ready.
func (s *Stack) Preparation() capacity.Preparation {
	return capacity.ReadPreparation(func(parameter string) float64 { return number(s.parameters[parameter], 0) })
}

// number reads a parameter or an output, which CloudFormation has checked if it is there at all.
func number(text string, absent float64) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return absent
	}
	return value
}

// warmWrites returns the write units a second that the ledger, and its coldest index, take at once.
func (s *Stack) warmWrites(ctx context.Context) (table, index float64, err error) {
	own, err := s.Resource(ctx, Ledger.LogicalID)
	if err != nil {
		return 0, 0, err
	}
	name := cmp.Or(s.parameters[Ledger.Parameter], own)
	described, err := s.describeTable(ctx, name)
	if err != nil {
		return 0, 0, err
	}
	if described.WarmThroughput == nil {
		return 0, 0, fmt.Errorf("the table %s reports no warm throughput", name)
	}
	table = float64(aws.ToInt64(described.WarmThroughput.WriteUnitsPerSecond))
	for _, next := range described.GlobalSecondaryIndexes {
		if next.WarmThroughput == nil {
			continue
		}
		units := float64(aws.ToInt64(next.WarmThroughput.WriteUnitsPerSecond))
		if index == 0 || units < index {
			index = units
		}
	}
	return table, index, nil
}

// readQuota returns the account's own value. For some quotas Service Quotas lists only the Region's default.
func readQuota(ctx context.Context, client *servicequotas.Client, service, name string) (float64, error) {
	applied := servicequotas.NewListServiceQuotasPaginator(client, &servicequotas.ListServiceQuotasInput{ServiceCode: &service})
	for applied.HasMorePages() {
		page, err := applied.NextPage(ctx)
		if err != nil {
			return 0, err
		}
		value := valueOf(page.Quotas, name)
		if value != nil {
			return *value, nil
		}
	}
	defaults := servicequotas.NewListAWSDefaultServiceQuotasPaginator(client, &servicequotas.ListAWSDefaultServiceQuotasInput{ServiceCode: &service})
	for defaults.HasMorePages() {
		page, err := defaults.NextPage(ctx)
		if err != nil {
			return 0, err
		}
		value := valueOf(page.Quotas, name)
		if value != nil {
			return *value, nil
		}
	}
	return 0, fmt.Errorf("it is not listed in %s", client.Options().Region)
}

func valueOf(quotas []types.ServiceQuota, name string) *float64 {
	for _, quota := range quotas {
		if aws.ToString(quota.QuotaName) == name {
			return quota.Value
		}
	}
	return nil
}
