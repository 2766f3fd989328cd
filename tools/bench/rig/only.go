package rig

import (
	"fmt"
	"slices"
	"strings"
)

// Only returns those of all that the flag -only names, or all if it names none.
func Only[T any](flag string, all []T, name func(T) string) ([]T, error) {
	wanted := strings.Fields(strings.ToLower(strings.ReplaceAll(flag, ",", " ")))
	var names []string
	var chosen []T
	for _, one := range all {
		names = append(names, name(one))
		if len(wanted) == 0 || slices.Contains(wanted, name(one)) {
			chosen = append(chosen, one)
		}
	}
	for _, want := range wanted {
		if !slices.Contains(names, want) {
			return nil, fmt.Errorf("-only takes %s, not %q", strings.Join(names, ", "), want)
		}
	}
	return chosen, nil
}
