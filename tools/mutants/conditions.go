package main

// conditionTests names, for each condition on a write, the test that fails without it.
// `make test` prints the line to add for a condition that is missing here.
var conditionTests = map[string]string{
	// Sales, stock and orders.
	"putSale: Put if AtVersion(sale.Version - 1)":        "TestTwoEditsOfASaleBothCount",
	`DeleteSale: Put if withUnits("placed = :units", 0)`: "TestASaleThatGetsAnOrderWhileItIsDeletedStays",
	"changeShards: Update if hasUnits(-delta)":           "TestStockIsNotCutBelowAnOrderThatLandsMeanwhile",
	"putOrder: Put if AtVersion(order.Version - 1)":      "TestAnOrderThatIsCancelledTwiceAtOnceReturnsItsUnitOnce",
	"placementWrites: Put if unchanged":                  "TestTwoOrdersOfOneBuyerAtOnceKeepTheLimit",
	"placementWrites: Update if condition":               "TestAShardThatChangesDuringAPlacementIsReadAgain",
	"placementWrites: Check if condition":                "TestNoOrderIsRejectedIfAUnitComesBackMeanwhile",
	"placementWrites: Check if AtVersion(sale.Version)":  "TestNoOrderIsRejectedIfARestockAddsShardsMeanwhile",
	"DoWith: Put if Absent":                              "TestOfTwoRequestsWithOneKeyOnlyOneHasAnEffect",

	// The line.
	"putLine: Put if AtVersion(replaces)": "TestTwoSalesThatJoinALineAtOnceAreBothInIt",
	"Join: Put if Absent":                 "TestABuyerWhoJoinsTwiceAtOnceHasOneTicket",

	// Money.
	"accountWrites: Put if AtVersion(readVersion)":  "TestTwoCreditsAtOnceBothCount",
	"accountWrites: Put if Absent":                  "TestAnEntryIsNeverPostedTwice",
	"putTopUp: Put if AtVersion(topUp.Version - 1)": "TestATopUpThatIsPaidMeanwhileIsNotMarkedAsExpired",
	"Take: UpdateOne if belowLimit":                 "TestOnlyOneOfTwoCallersGetsAProvidersLastCall",

	// Webhooks and events.
	"putWebhooks: Put if AtVersion(readVersion)":                  "TestTwoWebhooksAddedAtOnceAreBothKept",
	"putDelivery: PutOne if AtVersion(delivery.Version - 1)":      "TestAnAttemptsResultUndoesNoReplay",
	"UpdateWorker: PutOne if AtVersion(worker.Version - 1)":       "TestOnlyOneInstanceGetsAWorkersLease",
	"AnnounceSoldOut: Check if Expression{…} / available = :none": "TestASaleIsNotAnnouncedSoldOutIfAUnitComesBackMeanwhile",
	"AnnounceSoldOut: Check if Expression{…} / placed = :seen":    "TestASaleIsNotAnnouncedSoldOutIfAUnitGoesToAnUnpaidOrderMeanwhile",
	"announceOnce: Check if AtVersion(sale.Version)":              "TestASaleThatIsExtendedMeanwhileIsNotAnnouncedAsEnded",
	"announceOnce: Put if Absent":                                 "TestTwoRunsAtOnceAnnounceASalesEndOnce",

	// Challenges, blocks and the catalogue.
	"Spend: PutOne if Expression{…}":                      "TestOnlyOneOfTwoAnswersSpendsAChallenge",
	"putBlocksSummary: Put if AtVersion(summary.version)": "TestTwoBlocksAtOnceGetVersionsThatFollowEachOther",
	"change: PutOne if AtVersion(revision)":               "TestTwoEditsOfAProductBothCount",
}
