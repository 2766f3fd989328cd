package seckill

import "time"

// CheckText refuses a field that has fewer than least or more than most characters.
func CheckText(field, text string, least, most int) error { return checkText(field, text, least, most) }

// CheckYear refuses a time outside the years that can be stored.
func CheckYear(field string, at time.Time) error { return checkYear(field, at) }
