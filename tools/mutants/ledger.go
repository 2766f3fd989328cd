package main

var ledgerMutants = []mutant{
	{"ledger: order version", "shared/ledger/order.go", []string{
		"dynamo.AtVersion(order.Version-1)", "dynamo.Expression{}",
	}},
	{"ledger: holding unchanged", "shared/ledger/place.go", []string{
		"l.table.Put(item, unchanged)", "l.table.Put(item, dynamo.Expression{})",
	}},
	{"ledger: shard has the units", "shared/ledger/place.go", []string{
		"condition := hasUnits(units)", "condition := dynamo.Expression{}",
	}},
	{"ledger: shard has the units to cut", "shared/ledger/stock.go", []string{
		"hasUnits(-delta)", "dynamo.Expression{}",
	}},
	{"ledger: rejection checks every shard", "shared/ledger/place.go", []string{
		"writes = append(writes, l.table.Check(key, condition))", "",
	}},
	{"ledger: rejection checks the sale", "shared/ledger/place.go", []string{
		"writes = append(writes, l.table.Check(saleKey(sale.ID), dynamo.AtVersion(sale.Version)))", "",
	}},
	{"ledger: sale version", "shared/ledger/sale.go", []string{
		"dynamo.AtVersion(sale.Version-1)", "dynamo.Expression{}",
	}},
	{"ledger: receipt", "shared/ledger/receipt.go", []string{
		"case item != nil:", "case false:",
		"dynamo.Absent", "dynamo.Expression{}",
	}},
}
