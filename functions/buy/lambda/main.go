// The buy function, as a Lambda binary.
package main

import (
	"seckill/functions/buy"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(buy.New)) }
