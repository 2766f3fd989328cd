package docstest

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

type operation struct {
	Tags    []string
	Summary string
	Scopes  []string `json:"x-scopes"`
}

// routeSections has a heading for each tag in the OpenAPI document.
var routeSections = map[string]string{
	"public": "## Public\n\nThese need no token.\n\n" + Header("Route", "Does"),
	"buyer":  "## For a buyer\n\nThese need a buyer's token.\n\n" + Header("Route", "Does"),
	"admin": "## For an admin\n\nThese need an admin's token. The owner may call all of them, and other [roles](api.md#admins-roles) only those that name them.\n\n" +
		Header("Route", "Does", "Other roles"),
}

func TestDocsListEveryRoute(t *testing.T) {
	var document struct {
		Paths map[string]map[string]operation
	}
	require.NoError(t, json.Unmarshal([]byte(Read(t, "docs/openapi.json")), &document))
	sections := maps.Clone(routeSections)
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(document.Paths[path])) {
			route := document.Paths[path][method]
			tag, cells := route.Tags[0], []string{Code(strings.ToUpper(method) + " " + path), route.Summary}
			require.Contains(t, sections, tag)
			if tag == "admin" {
				cells = append(cells, strings.Join(route.Scopes, ", "))
			}
			sections[tag] += Row(cells...)
		}
	}
	Generated(t, "docs/reference/routes.md", "routes", sections["public"]+"\n"+sections["buyer"]+"\n"+sections["admin"])
}

func TestDocsListEveryAlarm(t *testing.T) {
	var template struct {
		Resources map[string]struct {
			Type       string `yaml:"Type"`
			Properties struct {
				Description string `yaml:"AlarmDescription"`
			} `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(Read(t, "infra/alarms.yaml")), &template))
	table := Header("Alarm", "Fires when")
	for _, name := range slices.Sorted(maps.Keys(template.Resources)) {
		if template.Resources[name].Type == "AWS::CloudWatch::Alarm" {
			link := fmt.Sprintf("[%s](../guides/runbook.md#%s)", name, anchorOf(name))
			table += Row(link, template.Resources[name].Properties.Description)
		}
	}
	Generated(t, "docs/reference/monitoring.md", "alarms", table)
}

// declared returns the first group of each match.
func declared(t *testing.T, pattern, code string) (names []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(code, -1) {
		names = append(names, match[1])
	}
	require.NotEmpty(t, names, pattern)
	return names
}

// firstColumn returns what is in backticks in the first column of the table with this header.
func firstColumn(t *testing.T, page, header string) (names []string) {
	t.Helper()
	_, table, found := strings.Cut(Read(t, page), "\n"+header)
	require.True(t, found, "%s has no table that starts with %s", page, header)
	table, _, _ = strings.Cut(table, "\n\n")
	for _, cell := range declared(t, `(?m)^\|([^|]+)\|`, table) {
		names = append(names, parsePage(cell).spans...)
	}
	return names
}

func TestDocsListEveryEvent(t *testing.T) {
	events := declared(t, `EventType = "([\w.]+)"`, thisRepository(t).code("shared"))
	assert.ElementsMatch(t, events, firstColumn(t, "docs/reference/events.md", "| Type |"))
}

func TestDocsListEveryErrorCode(t *testing.T) {
	codes := declared(t, `Code\w+ +Code = "(\w+)"`, thisRepository(t).code("shared"))
	assert.Subset(t, parsePage(Read(t, "docs/reference/api.md")).spans, codes)
}

func TestDocsListEveryMetricAndNoOther(t *testing.T) {
	code := thisRepository(t).code("shared", "functions")
	listed := firstColumn(t, "docs/reference/monitoring.md", "| Metric |")
	assert.Subset(t, listed, declared(t, `telemetry\.(?:Count|Age)\("(\w+)"`, code))

	// A queue's metrics are its name and a suffix, so the code has only the name.
	queueSuffix := regexp.MustCompile(`(QueueAge|MessagesFailed)$`)
	for _, metric := range listed {
		if !strings.Contains(code, `"`+queueSuffix.ReplaceAllString(metric, "")+`"`) {
			t.Errorf("nothing writes the metric %s", metric)
		}
	}
}

func TestDocsListEveryOutputOfTheStack(t *testing.T) {
	var template struct {
		Outputs map[string]yaml.Node `yaml:"Outputs"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(Read(t, "template.yaml")), &template))
	assert.ElementsMatch(t, slices.Collect(maps.Keys(template.Outputs)), firstColumn(t, "docs/reference/settings.md", "| Output |"))
}
