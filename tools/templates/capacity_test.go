package templates

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	cfn "seckill/localstack/template"
)

var buying = cfn.Route{Method: "POST", Path: "/api/sales/{id}/orders"}

func TestAllRoutesTogetherStayWithinTheAccountsQuota(t *testing.T) {
	for region, quota := range map[string]cfn.Throttle{mainRegion: {Rate: 10_000, Burst: 5000}, smallRegion: {Rate: 2500, Burst: 1250}} {
		stack := deploy(t, region, nil)
		var routes []cfn.Route
		var rates, otherBursts int
		for _, function := range stack.functions {
			for _, route := range function.Routes {
				throttle, ok := stack.throttles.Of(route)
				require.True(t, ok, "%v has no throttle", route)
				assert.NotEqual(t, "ANY", route.Method, "%s would be several routes", route.Path)
				assert.LessOrEqual(t, throttle.Burst, quota.Burst, "%v in %s", route, region)
				routes, rates = append(routes, route), rates+throttle.Rate
				if route != buying {
					otherBursts += throttle.Burst
				}
			}
		}
		assert.LessOrEqual(t, rates, quota.Rate, region)
		assert.Less(t, otherBursts, quota.Burst, region)
		for route := range stack.throttles {
			assert.True(t, route.Path == "*" || slices.Contains(routes, route), "%v is throttled, and is no route", route)
		}
	}
}

func TestAStackWithTheEarlierDefaultStillFitsASmallRegion(t *testing.T) {
	stack := deploy(t, smallRegion, map[string]string{"BuyRateLimit": "8000"})
	assert.Equal(t, cfn.Throttle{Rate: 1250, Burst: 1000}, stack.throttles[buying])
}

func TestByDefaultNothingIsReservedOrProvisioned(t *testing.T) {
	for id, function := range deploy(t, mainRegion, nil).functions {
		assert.Zero(t, function.Reserved+function.Provisioned, "%s would not deploy on a new account", id)
	}
}

func TestAReservationCoversEveryQueuesPollers(t *testing.T) {
	for _, pollers := range []string{"0", "5"} {
		stack := deploy(t, mainRegion, map[string]string{"ReserveConcurrency": "true", "PlacePollers": pollers, "PlaceInstances": "50"})
		for id, function := range stack.functions {
			for _, source := range function.Queues {
				assert.Greater(t, function.Reserved, max(source.MaxConcurrency, function.Provisioned), id)
			}
		}
		for _, id := range []string{"OrdersFunction", "AdminFunction", "ReconcileFunction"} {
			assert.Positive(t, stack.functions[id].Reserved, id)
		}
	}
}

func TestEveryFunctionInTheVpcIsCalledEachDay(t *testing.T) {
	stack := deploy(t, mainRegion, nil)
	for id, declared := range resources[function](t, readTemplate(t, "template.yaml"), functionType) {
		periods := stack.functions[id].Rates
		for _, ping := range stack.functions[id].Pings {
			periods = append(periods, ping.Period)
		}
		if !declared.VpcConfig.IsZero() && assert.NotEmpty(t, periods, id) {
			assert.LessOrEqual(t, slices.Min(periods), 24*time.Hour, id)
		}
	}
}

// SAM names a version by a hash of the template's text, in which parameters are not yet filled in.
func TestAChangeOfAnyParameterReachesTheAlias(t *testing.T) {
	// These have no part in a version on AWS, cannot change, or follow from a parameter that is listed.
	exempt := []string{"Local", "RedisUrl", "LocalBuyerSecret", "SubnetIds", "LedgerRestored"}
	outsideAVersion := []string{"VersionDescription", "ProvisionedConcurrencyConfig", "ReservedConcurrentExecutions", "Events", "Policies"}
	root := readTemplate(t, "template.yaml")
	var globals struct {
		Globals yaml.Node `yaml:"Globals"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, "template.yaml")), &globals))
	inputs := func(texts []string) []string {
		names := strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool { return strings.ContainsRune(" ${}", r) })
		names = slices.DeleteFunc(names, func(name string) bool {
			_, isParameter := root.Parameters[name]
			_, isCondition := root.Conditions[name]
			return !isParameter && !isCondition || slices.Contains(exempt, name)
		})
		slices.Sort(names)
		return slices.Compact(names)
	}
	var aliased []string
	for id, properties := range resources[map[string]yaml.Node](t, root, functionType) {
		if properties["AutoPublishAlias"].Value == "" {
			continue
		}
		aliased = append(aliased, id)
		used := scalars(globals.Globals)
		for name, value := range properties {
			if !slices.Contains(outsideAVersion, name) {
				used = append(used, scalars(value)...)
			}
		}
		assert.Equal(t, inputs(used), inputs(scalars(properties["VersionDescription"])), id)
		assert.Equal(t, "true", properties["AutoPublishAliasAllProperties"].Value, id)
	}
	assert.ElementsMatch(t, []string{"BuyFunction", "AdmitFunction", "PlaceFunction"}, aliased)
}
