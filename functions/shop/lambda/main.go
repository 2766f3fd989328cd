// The shop function, as a Lambda binary.
package main

import (
	"seckill/functions/shop"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(shop.New)) }
