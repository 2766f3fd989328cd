package seckill

import "time"

// SetDetails replaces the contact, the address or both, as part of the step that began at from.
func (o Order) SetDetails(details Details, from Order, now time.Time) (Order, error) {
	details, err := details.Clean()
	if err != nil || details == (Details{}) {
		return o, err
	}
	if o = o.withDetails(details); o.Version == from.Version {
		o = o.next(now)
	}
	return o, nil
}

// Correct replaces the contact, the address or both. version, unless nil, must be the order's.
func (o Order) Correct(version *int64, details Details, now time.Time) (Order, error) {
	if err := checkVersion("order", version, o.Version); err != nil {
		return o, err
	}
	return o.SetDetails(details, o, now)
}

func (o Order) withDetails(details Details) Order {
	o.Details, o.HasDetails = details, o.HasDetails || details != Details{}
	return o
}
