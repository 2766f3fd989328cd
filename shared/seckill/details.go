package seckill

import (
	"cmp"
	"net/mail"
	"strings"
)

// Details are a buyer's personal details for one order.
type Details struct {
	Contact *Contact `json:"contact,omitempty"`
	ShipTo  *Address `json:"shipTo,omitempty"`
}

// Contact is how to reach a buyer.
type Contact struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	Phone string `json:"phone,omitempty"`
}

// Address is where to send the goods. Countries differ too much for any part to be required.
type Address struct {
	Name       string `json:"name,omitempty"`
	Line1      string `json:"line1,omitempty"`
	Line2      string `json:"line2,omitempty"`
	City       string `json:"city,omitempty"`
	State      string `json:"state,omitempty" doc:"State, province or region."`
	PostalCode string `json:"postalCode,omitempty"`
	Country    string `json:"country,omitempty" doc:"Such as US or CN."`
}

// Clean returns details without what pasting has added to them, or names what is wrong.
func (d Details) Clean() (Details, error) {
	var err error
	if d.Contact != nil {
		contact := *d.Contact
		d.Contact = &contact
		contact.Email = CleanEmail(contact.Email)
		err = cmp.Or(cleanLine("contact.name", &contact.Name), CheckText("contact.email", contact.Email, 0, MaxNameChars),
			cleanCode("contact.phone", &contact.Phone))
		parsed, bad := mail.ParseAddress(contact.Email)
		if contact.Email != "" && (bad != nil || parsed.Address != contact.Email) {
			err = Errorf(CodeInvalid, "contact.email must be one address, such as name@example.com")
		}
	}
	if d.ShipTo != nil {
		to := *d.ShipTo
		d.ShipTo = &to
		err = cmp.Or(err, cleanLine("shipTo.name", &to.Name), cleanLine("shipTo.line1", &to.Line1), cleanLine("shipTo.line2", &to.Line2),
			cleanLine("shipTo.city", &to.City), cleanLine("shipTo.state", &to.State),
			cleanCode("shipTo.postalCode", &to.PostalCode), cleanCode("shipTo.country", &to.Country))
		if len(to.Country) == 2 {
			to.Country = strings.ToUpper(to.Country)
		}
	}
	return d, err
}

// cleanLine applies CleanText to a field, and checks its length.
func cleanLine(field string, text *string) error {
	*text = CleanText(*text)
	return CheckText(field, *text, 0, MaxNameChars)
}

// cleanCode applies CleanIdentifier to a field, and checks its length.
func cleanCode(field string, text *string) error {
	*text = CleanIdentifier(*text)
	return CheckText(field, *text, 0, MaxNameChars)
}
