import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { url } from "../../lib/router.js";
import { change, read } from "../api.js";
import { FormFooter, useEdit } from "../forms/edit.js";
import { text } from "../forms/field_types.js";
import { Fields } from "../forms/fields.js";
import { loaded } from "../ui/failure.js";
import { Card, Page } from "../ui/page.js";
import { shortId } from "./status.js";

/** @type {(part: string, labels: Record<string, string>) => import("../forms/form.js").Field[]} */
const fieldsOf = (part, labels) =>
  Object.entries(labels).map(([name, label]) => ({ name: `${part}.${name}`, label, type: text(), optional: true }));

const contact = fieldsOf("contact", { name: t("Name|person"), email: t("Email"), phone: t("Phone") });
const shipTo = fieldsOf("shipTo", {
  name: t("Recipient"),
  line1: t("Address"),
  line2: t("Address, second line"),
  city: t("City"),
  state: t("State or province"),
  postalCode: t("Postal code"),
  country: t("Country"),
});

/** @param {{id: string}} props */
export function OrderDetailsPage({ id }) {
  const reload = () => read("/orders/{id}", { id });
  const poll = usePoll(reload, [id]);
  return html`<${Page} narrow title=${t("Contact and address")} back=${[url`#/orders/${id}`, t("Order {id}", { id: shortId(id) })]}>
    ${loaded(poll, (order) => html`<${DetailsEditor} order=${order} reload=${reload} />`)}
  <//>`;
}

/** @param {{order: Api.Order, reload: () => Promise<Api.Order>}} props */
function DetailsEditor({ order, reload }) {
  const done = url`#/orders/${order.id}`;
  const { form, submit, conflict } = useEdit({
    fields: [...contact, ...shipTo],
    record: order,
    reload,
    // The API replaces a contact or an address as a whole.
    save: (changes, { version }, values) =>
      change(
        "PATCH",
        "/orders/{id}",
        { id: order.id },
        {
          version,
          contact: changes.contact && values.contact,
          shipTo: changes.shipTo && values.shipTo,
        },
      ),
    done,
  });
  return html`<form class="stack" ...${submit.attributes}>
    <${Card} title=${t("Contact")}><${Fields} form=${form} fields=${contact} /><//>
    <${Card} title=${t("Ship to")}><${Fields} form=${form} fields=${shipTo} /><//>
    <${FormFooter} submit=${submit} label=${t("Save")} back=${done}>${conflict}<//>
  </form>`;
}
