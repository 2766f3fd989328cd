import { get } from "../lib/api.js";
import { noteServerTime } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { mount } from "../lib/mount.js";
import { useRoute } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { useStored } from "../lib/store.js";
import { OrderDetailsPage } from "./orders/details.js";
import { OrdersPage } from "./orders/list.js";
import { OrderPage } from "./orders/order.js";
import { AccountPage, AccountsPage } from "./pages/accounts.js";
import { BlocksPage } from "./pages/blocks.js";
import { OverviewPage } from "./pages/overview.js";
import { NewProductPage, ProductPage, ProductsPage } from "./pages/products.js";
import { SignInPage } from "./pages/signin.js";
import { UpkeepPage } from "./pages/upkeep.js";
import { WebhookPage, WebhooksPage } from "./pages/webhooks.js";
import { NewSalePage } from "./sales/create.js";
import { EditSalePage } from "./sales/edit.js";
import { SalesPage } from "./sales/list.js";
import { SalePage } from "./sales/sale.js";
import { Shell } from "./shell.js";
import { Questions } from "./ui/dialog.js";
import { empty, Page } from "./ui/page.js";
import { Toasts } from "./ui/toast.js";

const MAX_CLOCK_WAIT_MS = 1000;

// A star is an id. The forms for new things sit one level down, since "new" is a possible SKU.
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
  useStored("zone");
  if (!session) return html`<${SignInPage} />`;
  const [section = "", id] = parts;
  const Current = pages.get(parts.map((part, i) => (i === 1 ? "*" : part)).join("/")) ?? NoPage;
  return html`
    <${Shell} section=${section} session=${session}><${Current} key=${path} id=${id} /><//>
    <${Questions} key=${path} />
    <${Toasts} />`;
}

// A form may need the server's time before any other reply has come. If this call fails, the next reply sets the clock.
const clockIsSet = get("/api/time").then((reply) => noteServerTime(reply.now));
const waitedEnough = new Promise((resolve) => setTimeout(resolve, MAX_CLOCK_WAIT_MS));
Promise.race([Promise.allSettled([clockIsSet]), waitedEnough]).then(() => mount(Console));
