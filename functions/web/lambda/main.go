// The web function, as a Lambda binary.
package main

import (
	"seckill/functions/web"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(web.New)) }
