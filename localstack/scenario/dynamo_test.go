package scenario

import (
	"encoding/base64"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// numberedTable has the numbers below count, spread unevenly over the lanes of the query.
func numberedTable(t *testing.T, count int) (*dynamo.Table, dynamo.Query, []dynamo.Key) {
	d := stores(t)
	table := dynamo.NewTable(d.Host("AdminFunction"), d.Tables["LedgerTable"].Name)
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{"a", "b", "empty", "c"}}
	var keys []dynamo.Key
	for number := range count {
		key := dynamo.Key{Partition: []string{"a", "b", "a", "a", "c"}[number%5], Sort: fmt.Sprintf("%03d", number)}
		require.NoError(t, table.PutOne(t.Context(), dynamo.Document(key, number), dynamo.Absent))
		keys = append(keys, key)
	}
	return table, query, keys
}

func TestPagesMergeLanesInOrderWithNoGapOrRepeat(t *testing.T) {
	const count = 60
	table, query, _ := numberedTable(t, count)
	for _, row := range []struct {
		limit, every, after, before int
		descending                  bool
	}{
		{7, 1, -1, count, false}, {7, 1, -1, count, true}, {30, 1, -1, count, true}, {200, 1, -1, count, false},
		{2, 15, -1, count, false}, {9, 1, 5, 55, false}, {9, 2, 5, 55, true}, {1, 1, 10, 12, true},
	} {
		query.After, query.Before, query.Descending = "", "", row.descending
		if row.after >= 0 {
			query.After, query.Before = fmt.Sprintf("%03d", row.after), fmt.Sprintf("%03d", row.before)
		}
		keep := func(number int) bool { return number%row.every == 0 }
		var want []int
		for number := row.after + 1; number < row.before; number++ {
			if keep(number) {
				want = append(want, number)
			}
		}
		if row.descending {
			slices.Reverse(want)
		}
		request := seckill.PageRequest{Limit: row.limit}
		for items := range slices.Chunk(want, row.limit) {
			page, err := dynamo.Page(t.Context(), table, query, request, dynamo.Decode[int], keep)
			require.NoError(t, err)
			require.Equal(t, items, page.Items, row)
			request.Cursor = page.NextCursor
		}
		assert.Empty(t, request.Cursor, row)
	}
}

func TestGetAllReadsMoreKeysThanFitInABatch(t *testing.T) {
	table, _, keys := numberedTable(t, 105)
	items, err := table.GetAll(t.Context(), append(keys, keys[0], dynamo.Key{Partition: "a", Sort: "absent"}))
	require.NoError(t, err)
	assert.Len(t, items, 105)
}

func TestAFailedConditionIsStaleAndWritesNothing(t *testing.T) {
	table, _, keys := numberedTable(t, 1)
	fresh := dynamo.Key{Partition: "a", Sort: "new"}
	require.ErrorIs(t, table.PutOne(t.Context(), dynamo.NewItem(keys[0]), dynamo.Absent), dynamo.ErrStale)
	require.ErrorIs(t, table.Commit(t.Context(), table.Put(dynamo.NewItem(fresh), dynamo.Absent), table.Check(keys[0], dynamo.AtVersion(7))), dynamo.ErrStale)
	item, err := table.Get(t.Context(), fresh)
	require.NoError(t, err)
	assert.Nil(t, item)
}

func FuzzACursorIsUsedOrRefused(f *testing.F) {
	d := stacktest.Stores(f)
	table := dynamo.NewTable(d.Host("AdminFunction"), d.Tables["LedgerTable"].Name)
	for _, seed := range []string{"sk=005", "sk=", "sk=\xff", "pk=a", "sk=\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		request := seckill.PageRequest{Limit: 1, Cursor: base64.RawURLEncoding.EncodeToString(content)}
		query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{"a"}}
		if _, err := dynamo.Page(t.Context(), table, query, request, dynamo.Decode[int], nil); err != nil {
			require.ErrorIs(t, err, seckill.ErrBadCursor)
		}
	})
}
