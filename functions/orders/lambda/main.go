// The orders function, as a Lambda binary.
package main

import (
	"seckill/functions/orders"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(orders.New)) }
