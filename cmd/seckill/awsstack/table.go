package awsstack

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

const maxStreamWait = 10 * time.Minute

// Table is one of the stack's tables, for which a restored one can stand in.
type Table struct {
	LogicalID string
	// Parameter names the restored table, and StreamParameter its stream if it needs one.
	Parameter, StreamParameter string
	// expiresBy is the attribute of its time to live, if it has one.
	expiresBy string
}

// The stack's tables.
var (
	Ledger  = Table{LogicalID: "LedgerTable", Parameter: "RestoredLedger", expiresBy: "discardAt"}
	Catalog = Table{LogicalID: "CatalogTable", Parameter: "RestoredCatalog", StreamParameter: "RestoredCatalogStream"}
)

// CheckRestored says why a table cannot stand in for the stack's own, if it cannot. It changes nothing.
func (s *Stack) CheckRestored(ctx context.Context, table Table, name string) error {
	ownName, err := s.Resource(ctx, table.LogicalID)
	if err != nil {
		return err
	}
	own, err := s.describeTable(ctx, ownName)
	if err != nil {
		return err
	}
	restored, err := s.describeTable(ctx, name)
	if err != nil {
		return err
	}
	if restored.TableStatus != types.TableStatusActive {
		return fmt.Errorf("the table %s is %s: wait until it is active", name, restored.TableStatus)
	}
	has := keysOf(restored)
	for _, key := range keysOf(own) {
		if !slices.Contains(has, key) {
			return fmt.Errorf("the table %s cannot stand in for %s: it lacks %s", name, table.LogicalID, key)
		}
	}
	stream := restored.StreamSpecification
	if table.StreamParameter != "" && hasStream(restored) &&
		stream.StreamViewType != types.StreamViewTypeNewImage && stream.StreamViewType != types.StreamViewTypeNewAndOldImages {
		return fmt.Errorf("the stream of %s has no new images, which search needs: turn it off first", name)
	}
	return nil
}

// keysOf describes a table's key and each index that can be read.
func keysOf(table *types.TableDescription) []string {
	describe := func(schema []types.KeySchemaElement) (names []string) {
		for _, element := range schema {
			names = append(names, aws.ToString(element.AttributeName))
		}
		return names
	}
	keys := []string{fmt.Sprintf("the key %v", describe(table.KeySchema))}
	for _, index := range table.GlobalSecondaryIndexes {
		if index.IndexStatus != types.IndexStatusCreating && index.IndexStatus != types.IndexStatusDeleting {
			keys = append(keys, fmt.Sprintf("the index %s on %v", aws.ToString(index.IndexName), describe(index.KeySchema)))
		}
	}
	return keys
}

func hasStream(table *types.TableDescription) bool {
	return table.StreamSpecification != nil && aws.ToBool(table.StreamSpecification.StreamEnabled)
}

// EquipRestored turns on what a restore leaves off, and returns the parameters that put the table in
// place. It is safe to repeat. For the stack's own table the parameters are empty.
func (s *Stack) EquipRestored(ctx context.Context, table Table, name string) (map[string]string, error) {
	parameters := map[string]string{table.Parameter: ""}
	if table.StreamParameter != "" {
		parameters[table.StreamParameter] = ""
	}
	own, err := s.Resource(ctx, table.LogicalID)
	if err != nil || name == own {
		return parameters, err
	}
	parameters[table.Parameter] = name
	_, err = dynamodb.NewFromConfig(s.AWS).UpdateContinuousBackups(ctx, &dynamodb.UpdateContinuousBackupsInput{
		TableName: &name, PointInTimeRecoverySpecification: &types.PointInTimeRecoverySpecification{PointInTimeRecoveryEnabled: aws.Bool(true)},
	})
	if err != nil {
		return nil, fmt.Errorf("turning on point-in-time recovery for %s: %w", name, err)
	}
	if table.expiresBy != "" {
		if err := s.enableTimeToLive(ctx, name, table.expiresBy); err != nil {
			return nil, fmt.Errorf("turning on the time to live of %s: %w", name, err)
		}
	}
	if table.StreamParameter != "" {
		parameters[table.StreamParameter], err = s.enableStream(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("turning on the stream of %s: %w", name, err)
		}
	}
	return parameters, nil
}

// enableTimeToLive looks first, since DynamoDB refuses to turn it on twice.
func (s *Stack) enableTimeToLive(ctx context.Context, name, attribute string) error {
	client := dynamodb.NewFromConfig(s.AWS)
	described, err := client.DescribeTimeToLive(ctx, &dynamodb.DescribeTimeToLiveInput{TableName: &name})
	if err != nil {
		return err
	}
	ttl := described.TimeToLiveDescription
	if ttl != nil && aws.ToString(ttl.AttributeName) == attribute &&
		(ttl.TimeToLiveStatus == types.TimeToLiveStatusEnabled || ttl.TimeToLiveStatus == types.TimeToLiveStatusEnabling) {
		return nil
	}
	_, err = client.UpdateTimeToLive(ctx, &dynamodb.UpdateTimeToLiveInput{
		TableName: &name, TimeToLiveSpecification: &types.TimeToLiveSpecification{AttributeName: &attribute, Enabled: aws.Bool(true)},
	})
	return err
}

func (s *Stack) enableStream(ctx context.Context, name string) (arn string, err error) {
	table, err := s.describeTable(ctx, name)
	if err != nil {
		return "", err
	}
	client := dynamodb.NewFromConfig(s.AWS)
	if !hasStream(table) {
		_, err = client.UpdateTable(ctx, &dynamodb.UpdateTableInput{
			TableName: &name, StreamSpecification: &types.StreamSpecification{StreamEnabled: aws.Bool(true), StreamViewType: types.StreamViewTypeNewImage},
		})
		if err != nil {
			return "", err
		}
	}
	active, err := dynamodb.NewTableExistsWaiter(client).WaitForOutput(ctx, &dynamodb.DescribeTableInput{TableName: &name}, maxStreamWait)
	if err != nil {
		return "", err
	}
	return aws.ToString(active.Table.LatestStreamArn), nil
}

func (s *Stack) describeTable(ctx context.Context, name string) (*types.TableDescription, error) {
	described, err := dynamodb.NewFromConfig(s.AWS).DescribeTable(ctx, &dynamodb.DescribeTableInput{TableName: &name})
	if err != nil {
		return nil, fmt.Errorf("describing the table %s: %w", name, err)
	}
	return described.Table, nil
}
