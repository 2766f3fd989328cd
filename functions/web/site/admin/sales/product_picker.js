import { useState } from "preact/hooks";
import { link } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { ChangeButton } from "../ui/buttons.js";
import { SearchBox } from "../ui/filters.js";
import { Card } from "../ui/page.js";
import { List } from "../ui/table.js";

/** @type {import("../ui/table.js").Column<Api.Product>[]} */
const columns = [
  [t("Product"), (product) => link(url`#/sales/-/new?sku=${product.sku}`, product.name)],
  [t("SKU"), (product) => html`<code>${product.sku}</code>`],
  [t("Usual price"), (product) => formatMoney(product.price), "number"],
];

/** The first step of a new sale. */
export function ProductPicker() {
  const [q, find] = useState("");
  return html`<${Card} title=${t("Choose the product to sell")}
    actions=${html`<${ChangeButton} look="small" href="#/products/-/new">${t("Add a product")}<//>`}>
    <${SearchBox} label=${t("Search products")} button=${t("Search")} value=${q} find=${find} />
    <${List} route="/products" params=${{ q }} columns=${columns} emptyText=${t("No product was found. Add one first.")} />
  <//>`;
}
