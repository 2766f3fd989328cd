package template

import (
	"strings"
)

// Throttle is a token bucket of API Gateway: requests a second, and how many may come at once.
type Throttle struct {
	Rate, Burst int
}

// Throttles holds an API's throttles by route.
type Throttles map[Route]Throttle

// everyRoute is the key of the throttle that a route gets when it has none of its own.
var everyRoute = Route{Method: "*", Path: "*"}

// Of returns a route's throttle, and whether it has one. Routes never share a bucket.
func (t Throttles) Of(route Route) (Throttle, bool) {
	throttle, ok := t[route]
	if !ok {
		throttle, ok = t[everyRoute]
	}
	return throttle, ok
}

// ReadThrottles reads the MethodSettings of an AWS::Serverless::Api.
func ReadThrottles(api Resource) (Throttles, error) {
	var declared struct {
		MethodSettings []struct {
			HTTPMethod, ResourcePath                  string
			ThrottlingRateLimit, ThrottlingBurstLimit int
		}
	}
	settings := Resource{Properties: map[string]any{"MethodSettings": api.Properties["MethodSettings"]}}
	if err := settings.Decode(&declared); err != nil {
		return nil, err
	}
	throttles := Throttles{}
	for _, setting := range declared.MethodSettings {
		// A path is written after a slash, with ~1 for each slash of its own.
		path := strings.ReplaceAll(strings.TrimPrefix(setting.ResourcePath, "/"), "~1", "/")
		throttles[Route{Method: setting.HTTPMethod, Path: path}] = Throttle{Rate: setting.ThrottlingRateLimit, Burst: setting.ThrottlingBurstLimit}
	}
	return throttles, nil
}
