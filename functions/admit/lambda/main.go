// The admit function, as a Lambda binary.
package main

import (
	"seckill/functions/admit"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(admit.New)) }
