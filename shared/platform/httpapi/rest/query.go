package rest

import (
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"seckill/shared/seckill"
)

// checkQuery refuses a query parameter that the operation does not have, or that is sent twice.
// The router would drop it, and a filter that is dropped selects too much.
func checkQuery(operation *huma.Operation, query map[string][]string) error {
	var known []string
	for _, parameter := range operation.Parameters {
		if parameter.In == "query" {
			known = append(known, parameter.Name)
		}
	}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			unknown = append(unknown, name)
		} else if len(query[name]) > 1 {
			return seckill.Errorf(seckill.CodeInvalid, "the query parameter %q is sent %d times, and takes one value", name, len(query[name]))
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	if len(known) == 0 {
		known = []string{"none"}
	}
	return seckill.Errorf(seckill.CodeInvalid, "unknown query parameter %.64q; this route takes %s",
		unknown[:min(len(unknown), maxCauses)], strings.Join(known, ", "))
}
