package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const checkout = "../.."

func TestEveryMutantStillMatchesTheSource(t *testing.T) {
	for _, m := range mutants {
		_, err := m.source(checkout)
		assert.NoError(t, err)
	}
}

func TestAMutantThatMatchesNothingIsAnError(t *testing.T) {
	_, err := mutant{"stale", "shared/gate/take.lua", []string{"no such text", ""}}.source(checkout)
	assert.ErrorContains(t, err, "0 times")
}

func TestEveryConditionOnAWriteHasATest(t *testing.T) {
	found, err := readProduct(t.Context(), checkout)
	require.NoError(t, err)
	problems, err := found.checkTable(checkout, conditionTests)
	require.NoError(t, err)
	for _, problem := range problems {
		t.Error(problem)
	}
	for _, name := range simulatedConditions {
		assert.Contains(t, conditionTests, name, "simulatedConditions names it")
	}
}

func TestATableThatDiffersFromTheProductIsReported(t *testing.T) {
	found := product{sites: []site{{name: "untested"}, {name: "split", clauses: []string{"a", "b"}}}}
	problems, err := found.checkTable(checkout, map[string]string{"split / a": "TestMain", "split / b": "TestNeverWritten", "removed": "TestMain"})
	require.NoError(t, err)
	require.Len(t, problems, 3)
	assert.Contains(t, problems[0], `"untested"`)
	assert.Contains(t, problems[1], "TestNeverWritten")
	assert.Contains(t, problems[2], `"removed"`)
}
