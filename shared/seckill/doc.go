// Package seckill has the rules of sales, stock, orders, payments and the line. It does no I/O.
//
// Its types are values. A change is a method that returns the next version, such as Order.Cancel,
// or the same version if there is nothing to do. The ledger then stores that version on condition
// that the one before it is still current.
package seckill
