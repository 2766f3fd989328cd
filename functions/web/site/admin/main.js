import { get } from "../lib/api.js";
import { noteServerTime } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { mount } from "../lib/mount.js";
import { useRoute } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { useStored } from "../lib/storage.js";
import { OrderDetailsPage } from "./orders/details.js";
import { OrdersPage } from "./orders/list.js";
import { OrderPage } from "./orders/order.js";
import { AccountPage, AccountsPage } from "./pages/accounts.js";
import { BlocksPage } from "./pages/blocks.js";
import { OverviewPage } from "./pages/overview.js";
import { NewProductPage, ProductPage, ProductsPage } from "./pages/products.js";
import { SignInPage } from "./pages/sign_in.js";
import { UpkeepPage } from "./pages/upkeep.js";
import { WebhookPage, WebhooksPage } from "./pages/webhooks.js";
import { NewSalePage } from "./sales/create.js";
import { EditSalePage } from "./sales/edit.js";
import { SalesPage } from "./sales/list.js";
import { SalePage } from "./sales/sale.js";
import { Shell } from "./shell.js";
import { DialogHost } from "./ui/dialog.js";
import { empty, Page } from "./ui/page.js";
import { Toasts } from "./ui/toast.js";

const MAX_CLOCK_WAIT_MS = 1000;

// A star stands for an id. A new product's form is at products/-/new, because products/new would be the product with that SKU.
const pages = new Map(
  Object.entries({
    "": OverviewPage,
    sales: SalesPage,
    "sales/*": SalePage,
    "sales/*/edit": EditSalePage,
    "sales/*/new": NewSalePage,
    orders: OrdersPage,
    "orders/*": OrderPage,
    "orders/*/edit": OrderDetailsPage,
    products: ProductsPage,
    "products/*": ProductPage,
    "products/*/new": NewProductPage,
    accounts: AccountsPage,
    "accounts/*": AccountPage,
    blocks: BlocksPage,
    webhooks: WebhooksPage,
    "webhooks/*": WebhookPage,
    upkeep: UpkeepPage,
  }),
);

const NoPage = () => html`<${Page} title=${t("No such page")}>
  ${empty(t("Choose a section from the menu."))}
<//>`;

function Console() {
  const session = useSession();
  const { path, parts } = useRoute();
  useStored("zone"); // Every page renders again when the time zone changes.
  if (!session) return html`<${SignInPage} />`;
  const [section = "", id] = parts;
  const Current = pages.get(parts.map((part, i) => (i === 1 ? "*" : part)).join("/")) ?? NoPage;
  return html`
    <${Shell} section=${section} session=${session}><${Current} key=${path} id=${id} /><//>
    <${DialogHost} key=${path} />
    <${Toasts} />`;
}

// A form may need the server's time before any other reply has come. If this call fails, the next reply sets the clock.
const clockIsSet = get("/api/time").then((reply) => noteServerTime(reply.now));
const waitedEnough = new Promise((resolve) => setTimeout(resolve, MAX_CLOCK_WAIT_MS));
Promise.race([Promise.allSettled([clockIsSet]), waitedEnough]).then(() => mount(Console));
