package seckill

import "time"

// SetDetails replaces the contact, the address or both, as part of the step that began at from.
func (o Order) SetDetails(details Details, from Order, now time.Time) (Order, error) {
	details, err := details.Clean()
	if err != nil || details == (Details{}) {
		return o, err
	}
	o = o.withDetails(details)
	if o.Version == from.Version {
		o = o.nextVersion(now)
	}
	return o, nil
}

// EditDetails replaces the contact, the address or both. version, unless nil, must be the order's.
func (o Order) EditDetails(version *int64, details Details, now time.Time) (Order, error) {
	if err := checkVersion("order", version, o.Version); err != nil {
		return o, err
	}
	return o.SetDetails(details, o, now)
}

func (o Order) withDetails(details Details) Order {
	if details != (Details{}) {
		o.Details, o.HasDetails, o.DetailsErased = details, true, false
	}
	return o
}

// EraseDetails has the ledger blank the order's contact and address. It makes a new version, so
// that a form which was opened before it cannot save them back.
func (o Order) EraseDetails(now time.Time) Order {
	if o.DetailsErased {
		return o
	}
	o.DetailsErased = true
	return o.nextVersion(now)
}

// Without returns those of the details that differ from the stored ones.
func (d Details) Without(stored Details) Details {
	if d.Contact != nil && stored.Contact != nil && *d.Contact == *stored.Contact {
		d.Contact = nil
	}
	if d.ShipTo != nil && stored.ShipTo != nil && *d.ShipTo == *stored.ShipTo {
		d.ShipTo = nil
	}
	return d
}
