// The admin function, as a Lambda binary.
package main

import (
	"seckill/functions/admin"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

func main() { platform.Start(httpapi.BehindEdge(admin.New)) }
