package main

var gateMutants = []mutant{
	{"gate: repeat recognised", "shared/gate/take.lua", []string{
		"if existingHold then", "if false then",
	}},
	{"gate: holds only move forward", "shared/gate/apply.lua", []string{
		"old.stage < hold.stage", "true",
	}},
	{"gate: older settings ignored", "shared/gate/load.lua", []string{
		"if oldVersion < version then", "if true then",
	}},
	{"gate: opens only its own epoch", "shared/gate/open.lua", []string{
		" or counts.epoch ~= epoch", "",
	}},
	{"gate: closed until rebuilt", "shared/gate/take.lua", []string{
		"if not counts.open then", "if false then",
	}},
	{"gate: quiet period", "shared/gate/take.lua", []string{
		" or now < counts.quietUntil", "",
	}},
	{"gate: filter of holders", "shared/gate/sold_out.go", []string{
		"return !strings.Contains(", "return true || strings.Contains(",
	}},
	{"gate: tombstone answers", "shared/gate/take.lua", []string{
		"local refusal = readTombstone()", "local refusal = nil",
	}},
	{"gate: tombstone stops a late load", "shared/gate/load.lua", []string{
		"if clearedVersion and clearedVersion >= version then", "if false then",
	}},
	{"gate: rollback closes the sale", "shared/gate/take.lua", []string{
		"if seenTakes > takes then", "if false then",
	}},
	{"gate: unpaid time is bounded", "shared/gate/take.lua", []string{
		"if outOfUnpaidTime then", "if false then",
	}},
	{"gate: unpaid time survives a rebuild", "shared/gate/state.lua", []string{
		"unpaidTime(new) - unpaidTime(old)", "old and unpaidTime(new) - unpaidTime(old) or 0",
	}},
	{"ledger: test sale not deleted", "shared/ledger/place.go", []string{
		" AND attribute_not_exists(deletedAt)", "",
	}},
	{"buy: 202 only after the send", "functions/buy/buy.go", []string{
		"return f.orders.Send(ctx, attempt)", "_ = f.orders.Send(ctx, attempt)\n\treturn nil",
	}},
}
