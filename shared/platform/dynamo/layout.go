package dynamo

import "strconv"

// Lanes is how many partitions share whatever every order writes, since one partition or index key
// takes 1,000 writes a second. It is part of the stored format.
const Lanes = 8

// The indexes of the ledger's table, as template.yaml declares them.
var (
	BySale   = Index{Name: "bySale", Partition: "pk", Sort: "createdKey"}
	ByOwner  = Index{Name: "byOwner", Partition: "ownerKey", Sort: "createdKey"}
	ByAge    = Index{Name: "byAge", Partition: "listKey", Sort: "createdKey"}
	ByChange = Index{Name: "byChange", Partition: "listKey", Sort: "changedKey"}
	ByDue    = Index{Name: "due", Partition: "dueLane", Sort: "dueKey"}
)

// SingleKey is the key of an item that is alone in its partition.
func SingleKey(partition string) Key { return Key{Partition: partition, Sort: "-"} }

// InLane names one of the partitions that share a name.
func InLane(name string, lane int) string { return name + "#" + strconv.Itoa(lane) }

// AllLanes names all the partitions that share a name.
func AllLanes(name string) []string {
	partitions := make([]string, Lanes)
	for lane := range partitions {
		partitions[lane] = InLane(name, lane)
	}
	return partitions
}
