package templates

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"seckill/cmd/seckill/capacity"
)

type alarm struct {
	Namespace    string    `yaml:"Namespace"`
	MetricName   string    `yaml:"MetricName"`
	Metrics      yaml.Node `yaml:"Metrics"`
	AlarmActions []string  `yaml:"AlarmActions"`
}

func readAlarms(t *testing.T) map[string]alarm {
	t.Helper()
	return resources[alarm](t, readTemplate(t, "infra/alarms.yaml"), "AWS::CloudWatch::Alarm")
}

func TestEveryAlarmNotifiesAndHasARunbookEntry(t *testing.T) {
	_, section, _ := strings.Cut(readFile(t, "docs/guides/runbook.md"), "\n## Alarms\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var entries []string
	for _, heading := range regexp.MustCompile(`(?m)^### (\w+)\n\n[^#\n]`).FindAllStringSubmatch(section, -1) {
		entries = append(entries, heading[1])
	}
	alarms := readAlarms(t)
	assert.ElementsMatch(t, slices.Collect(maps.Keys(alarms)), entries)
	for id, alarm := range alarms {
		assert.Equal(t, []string{"Topic"}, alarm.AlarmActions, id)
	}
	assert.NotContains(t, readFile(t, "template.yaml"), "AWS::CloudWatch::Alarm", "alarms belong in infra/alarms.yaml")
}

func TestEveryDeadLetterQueueAndWorkerIsWatched(t *testing.T) {
	root, alarms := readTemplate(t, "template.yaml"), readAlarms(t)
	for id := range root.Resources {
		if strings.HasSuffix(id, "DeadLetters") {
			assert.Contains(t, scalars(alarms["DeadLetters"].Metrics), id)
		}
	}
	for id, function := range resources[function](t, root, functionType) {
		for name, event := range function.Events {
			if event.Type != "Api" && name != "KeepActive" {
				assert.Contains(t, scalars(alarms["WorkerErrors"].Metrics), id)
			}
		}
	}
}

func TestTheseMetricsRaiseAnAlarm(t *testing.T) {
	var watched []string
	for _, alarm := range readAlarms(t) {
		watched = append(watched, alarm.Namespace+" "+alarm.MetricName)
	}
	assert.Subset(t, watched, []string{
		"AWS/ElastiCache IamAuthenticationThrottling", "AWS/ElastiCache ThrottledCmds",
		"Seckill ProviderFailures", "Seckill RequestsFailed", "Seckill CapacityUnused", "Seckill DisputesOpened",
	})
	stacks := resources[struct {
		Parameters map[string]yaml.Node `yaml:"Parameters"`
	}](t, readTemplate(t, "template.yaml"), "AWS::CloudFormation::Stack")
	assert.Equal(t, stacks["Cache"].Parameters["Name"].Value, stacks["Alarms"].Parameters["Cache"].Value, "the alarms watch the stack's own cache")
}

func TestTheIdleBillCountsEveryMetricOfEveryAlarm(t *testing.T) {
	metrics := len(regexp.MustCompile(`MetricName: `).FindAllString(readFile(t, "infra/alarms.yaml"), -1))
	assert.Equal(t, capacity.AlarmMetrics, metrics)
}

// An alarm on a misspelt metric would stay quiet for ever.
func TestWatchedMetricsAreOnesThatTheCodeWrites(t *testing.T) {
	var watched []string
	for _, alarm := range readAlarms(t) {
		if alarm.Namespace == "Seckill" {
			watched = append(watched, alarm.MetricName)
		}
	}
	var dashboard struct {
		Widgets []struct{ Properties struct{ Metrics [][]string } }
	}
	body := resources[map[string]string](t, readTemplate(t, "infra/alarms.yaml"), "AWS::CloudWatch::Dashboard")["Dashboard"]["DashboardBody"]
	require.NoError(t, json.Unmarshal([]byte(body), &dashboard))
	for _, widget := range dashboard.Widgets {
		for _, metric := range widget.Properties.Metrics {
			if metric[0] == "Seckill" {
				watched = append(watched, metric[1])
			}
		}
	}
	require.NotEmpty(t, watched)
	code := readCode(t, "shared") + readCode(t, "functions")
	for _, name := range watched {
		if !strings.Contains(code, `"`+name+`"`) {
			t.Errorf("nothing writes %s", name)
		}
	}
}

func readCode(t *testing.T, dir string) string {
	t.Helper()
	var code strings.Builder
	require.NoError(t, fs.WalkDir(os.DirFS("../.."), dir, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			code.WriteString(readFile(t, name))
		}
		return err
	}))
	return code.String()
}
