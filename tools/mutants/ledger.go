package main

// simulatedConditions are those of conditionTests that keep a guarantee about units. The simulation
// must miss none of them either, which shows that its judges work.
var simulatedConditions = []string{
	"putOrder: Put if AtVersion(order.Version - 1)",
	"putSale: Put if AtVersion(sale.Version - 1)",
	"changeShards: Update if hasUnits(-delta)",
	"placementWrites: Put if unchanged",
	"placementWrites: Update if condition",
	"placementWrites: Check if condition",
	"placementWrites: Check if AtVersion(sale.Version)",
}

var ledgerMutants = []mutant{
	{"ledger: idempotency record", "shared/platform/idempotency/idempotency.go", []string{
		"case item != nil:", "case false:",
		"dynamo.Absent", "dynamo.Expression{}",
	}},
}
