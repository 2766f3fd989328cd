/*! Includes other people's libraries. Their licences are in ../licenses.txt */
var config=JSON.parse(document.getElementById("config")?.textContent??"");var languages=[{messages:{},name:"English",requiredContact:"email",tag:"en"},{messages:{"(automatic)":"（自动）","(optional)":"（选填）",", strong":"，高度可疑","0 is no limit":"0 表示不限",
"A block stops new purchases in every sale. Orders already placed stay.":"封禁后无法在任何活动中下单，已有订单不受影响。","A buyer":"买家","A day":"1 天","A line, called in t\
urns":"排队，分批放行","A network":"网络地址","A refund has failed, and is not sent again. Press Refund to repay it another way.":"有一笔退款失败，且不会自动重试。请点击“退款”改用其他方式。",
"A slider puzzle":"滑块拼图","A sum":"算术题","A timer did not fire, so work was overdue.":"有定时任务未触发，工作已逾期。","A week":"1 周",Account:"账户",Accounts:"账户","A\
ccounts on one network":"同一网络的账号数",Actions:"操作",Add:"增加","Add a block":"添加封禁","Add a product":"添加商品","Add a size":"添加规格","Add a webhook":"添加 Webhook",
"Add credit":"充值","Add credit for {buyer}?":"为 {buyer} 充值？","Add sizes":"添加规格","Add the product":"添加商品","Add the webhook":"添加","Add {amount}":"充值 {amount}",Added:"添\
加时间",Address:"地址","Address or range":"地址或网段","Address, second line":"详细地址","Add|credit":"充值","Admin token":"管理员令牌",Admission:"放行方式","Admission|heading":"\
入场",All:"全部","All in order":"一切正常","All orders":"全部订单","All reports":"全部报告","All reserved":"已订完","All {count} sizes, not only this one":"全部 {count} 个规格，而不只是当前规格",
"All {count} sizes, not only {size}":"全部 {count} 个规格，而不只是当前规格{-size}","Allow sending":"允许发货","Allow sending in spite of the dispute?":"存在争议，仍允许发货？",
Amount:"金额","Amounts are in {currency}. Remove “{sign}”.":"金额以 {currency} 计，请去掉“{sign}”。","An earlier try went through, with other values, so this one was not made. Check\
 what it did before you try again.":"之前的一次尝试已经生效，且数值不同，因此本次未执行。请先核对结果再重试。","An hour":"1 小时","An unlisted sale is reached by \
its link.":"不展示的活动仍可通过链接访问。","Anything else is refused.":"其他操作会被拒绝。",Archive:"归档","Archive the order":"归档订单","Archive this order?":"归档此订单？",
Archived:"已归档",Audit:"审计","Audit the money":"审计资金","Audit the sale to add up its orders and compare.":"点击“审计”以汇总订单并核对。","Awaiting payment":"待付款",Back:"\
返回","Back on sale":"重新投入销售","Back on sale, unless they were sent":"未发货则重新投入销售",Balance:"余额",Block:"封禁","Block lifted.":"已解除封禁。","Block strong su\
spects automatically":"自动封禁高度可疑者","Block {target}?":"封禁 {target}？",Blocked:"已封禁","Blocked.":"已封禁。",Blocks:"封禁",Buyer:"买家","Buyer or network":"买家或网络",
"Buyer's id":"买家 ID","Buyer's or order's id":"买家 ID 或订单号","By default 30 minutes before the start":"默认为开始前 30 分钟","By default at the start. Latecomers join the back.":"\
默认为开始时间，之后加入者排在队尾。",Cancel:"取消","Cancel the order":"取消订单","Cancel this order?":"取消此订单？",Cancelled:"已取消",Cancelling:"取消中",Carrier:"\
承运商","Carry on":"继续",Challenge:"人机验证",Change:"方式","Change the stock of {sale}":"调整 {sale} 的库存","Characters in a picture":"图形验证码","Checks every payment, refund\
 and balance. It changes nothing.":"核对所有付款、退款和余额，不做任何修改。","Choose a section from the menu.":"请从菜单中选择栏目。","Choose the product to sell":"选择要销售\
的商品",City:"城市","Complete the date and time.":"请填写完整的日期和时间。",Console:"控制台",Contact:"联系方式","Contact and address":"联系方式与地址","Contacts and add\
resses go from all their orders, sent or not. Orders and amounts stay. This cannot be undone.":"将清除其所有订单（含未发货订单）的联系方式和地址，订单与金额会保留。此操作无法撤销。",
"Copied.":"已复制。",Copy:"复制","Copy the signing secret":"请复制签名密钥","Correct the shipment":"修改发货信息",Country:"国家/地区","Create a sale":"创建活动","Create the \
sale":"创建活动",Created:"已创建",Credit:"商家充值","Credit added.":"已充值。","Deadline extended.":"付款时间已延长。",Delete:"删除","Delete the product":"删除商品","Delet\
e the sale":"删除活动","Delete the webhook":"删除","Delete this webhook?":"删除此 Webhook？","Delete {product}?":"删除 {product}？","Delete {sale}?":"删除 {sale}？",Delivered:"已送达",
Deliveries:"推送记录",Demand:"实时销量",Description:"描述","Details erased.":"个人信息已清除。",Dismissed:"已撤销",Dispute:"争议","Dispute lost":"争议败诉","Dispute of a top\
-up":"充值争议",Disputed:"有争议","Done.":"已完成。","Done: ":"已完成：","Doors open":"开放入场","Each has its own stock. They share each buyer's limit.":"各规格库存独立，限购数量合并计算。",
"Each keeps its id, and is retried for another day.":"事件 ID 保持不变，并会再重试一天。","Each size, such as EU 42, has its own stock. Buyers see one page with a picker.":"每个规格（如 42 码）\
有独立库存，买家在同一页面选择。",Edit:"编辑","Edit details":"修改信息","Edit shipment":"修改发货","Edit the sale":"编辑活动",Email:"邮箱","End now":"立即结束","End\
 the sale":"结束活动","End {sale} now?":"立即结束 {sale}？",Ended:"已结束",Ends:"结束","Ends in {left}":"{left} 后结束","Ends|form":"结束时间","Enter a full address that starts wi\
th https://.":"请输入以 https:// 开头的完整地址。","Enter a number, such as {example}.":"请输入数字，例如 {example}。","Enter a whole number.":"请输入整数。","Enter a year f\
rom 1970 to 2999.":"年份须在 1970 至 2999 之间。","Enter at least {least}.":"不能小于 {least}。","Enter at most {most}.":"不能大于 {most}。","Entrants who behave unlike the rest. It \
is a hint, not proof.":"行为明显异于他人的参与者。仅供参考，并非定论。",Entries:"收支明细",Entry:"类型","Erase details":"清除个人信息","Erase the details":"清除信息",
"Erase the details of {buyer}?":"清除 {buyer} 的个人信息？",Erased:"已清除",Event:"事件","Event queued again.":"事件已重新排队。","Events queued again: {count}.":"已重新排队 {count} 个事\
件。","Every buyer has one. Letter case matters in an id.":"每位买家都有账户。ID 区分大小写。",Expired:"已过期","Export CSV":"导出 CSV",Extend:"延长",Failed:"失败","Failed ch\
allenges":"验证失败次数","Fill this in.":"请填写此项。",Find:"查找","Find an account":"查找账户","First come, first served":"先到先得","For a shop with OpenSearch. Search goes on\
 meanwhile.":"适用于启用了 OpenSearch 的店铺。重建期间搜索不受影响。","For each order":"每单收取","For how long":"时长","For money that you have taken yourself. The order be\
comes paid.":"用于你自行收取的款项。登记后订单将变为已付款。",Fulfil:"发货",Gate:"闸口","Give more time":"延长时间","Give more time to pay":"延长付款时间",Happened:"\
发生时间","How it goes back":"退款方式","I have saved it":"我已保存","I return it myself; only record it":"由我自行退还，此处仅作记录",Id:"ID","Id|order":"订单号","In force":"\
生效中",Incomplete:"未完成","It cannot change later.":"创建后不可修改。","It gets every event from now on, with buyers' contacts and addresses.":"此后它将收到所有事件，其中包含买家的联系方式和地址。",
"It goes back through Stripe.":"款项将通过 Stripe 原路退回。","It goes back to the buyer's balance at once.":"款项会立即退回买家余额。","It had been refunded already.":"该付款此前已退款。",
"It is in no public list, total or webhook. This cannot change later.":"不计入公开列表、统计和 Webhook。创建后不可修改。","It keeps its id, so the receiver can tell that it is a re\
peat.":"事件 ID 保持不变，接收方可据此识别重复。","It was paid under another Stripe key.":"该付款使用的是另一个 Stripe 密钥。","Its past sales and orders stay. This cann\
ot be undone.":"历史活动和订单会保留。此操作无法撤销。","Its units go back on sale. No money has been taken.":"商品将重新投入销售。该订单尚未收款。","Its unpaid or\
ders are cancelled. This cannot be undone.":"其待付款订单将被取消。此操作无法撤销。",Language:"语言","Last order":"最近下单","Last result":"最近结果","Latest orders":"最新订单",
Ledger:"账本",Left:"剩余",Lift:"解除","Lift the block":"解除封禁","Lift the block on {target}?":"解除对 {target} 的封禁？",Limit:"每人限购","Limit for each buyer":"每人限购","\
List in the storefront":"在店铺中展示",Listed:"已上架",Loading:"加载中",Lost:"败诉","Made in Stripe's dashboard":"在 Stripe 后台发起","Make these changes to all {count} sizes":"将修改应\
用到全部 {count} 个规格","Mark as sent":"标记为已发货",Metadata:"附加数据","Minutes to pay":"付款时限（分钟）","Money audit":"资金审计","Money owed":"欠款",Name:"名称",
"Name|person":"姓名","Net revenue":"净收入","New product":"新建商品","New sale":"新建活动",Next:"下一页","Next try:":"下次尝试：","No end":"长期","No money has moved in this acc\
ount.":"该账户还没有收支记录。","No money has moved.":"没有资金往来。","No order matches these filters.":"没有符合条件的订单。","No product matches. Try other words.":"没有匹配\
的商品，请换个关键词。","No product was found. Add one first.":"没有找到商品，请先添加。","No sale is running. Create one, and watch it here.":"暂无进行中的活动。创建活动后可在此实时查看。",
"No sale is running. {sale} starts on {time}.":"暂无进行中的活动。{sale} 将于 {time} 开始。","No such page":"页面不存在","Nobody can buy any more. Unpaid orders can still be paid.":"\
结束后无法下单，待付款订单仍可付款。","Nobody can buy until you resume. Unpaid orders can still be paid.":"恢复之前无法下单，待付款订单仍可付款。","Nobody has orde\
red yet.":"还没有人下单。","Nobody is blocked.":"目前没有封禁。","Nobody owes anything.":"没有欠款。","Nobody stands out from the crowd.":"没有发现异常的参与者。","Nobody\
 waits in the line, so whoever joins may buy.":"当前无人排队，加入即可购买。",None:"无","Not back on sale":"不再销售","Not given":"未提供","Nothing was changed.":"没有任何修改。",
Offer:"商品与价格",On:"已启用","Only a sale without orders can be deleted. This cannot be undone.":"只有没有订单的活动才能删除。此操作无法撤销。","Only once all of the or\
der is refunded.":"仅在全额退款后生效。","Open in the storefront":"在店铺中查看","Open sales":"进行中的活动","Open|button":"打开","Open|dispute":"处理中","Open|sale":"进行中",
"Or minutes and seconds, as 1:30":"也可写作“分:秒”，如 1:30",Order:"订单","Order archived.":"订单已归档。","Order cancelled.":"订单已取消。","Order unarchived.":"已取消归档。",
"Order {id}":"订单 {id}",Orders:"订单","Orders hold those units:":"这些库存已被订单占用：","Orders today":"今日订单","Orders: {orders}. Accounts: {accounts}. Problems: {problems}.":"\
订单 {orders}，账户 {accounts}，问题 {problems}。","Over all sizes":"所有规格合计",Overridden:"已允许发货","Override the dispute":"仍允许发货",Overview:"概览",Owed:"欠款",
"Owed to you":"欠款",Paid:"已付款","Partly refunded":"部分退款",Pause:"暂停","Pause the sale":"暂停活动","Pause {sale}?":"暂停 {sale}？",Paused:"已暂停","Pay by":"付款截止",Payment:"\
付款","Payment recorded.":"付款已登记。","Payment, rate limits and visibility":"付款、限流与可见性","Payments and refunds":"付款与退款",Pending:"处理中","Pending|delivery":"待送\
达",Phone:"电话","Picture address":"图片地址",Placed:"下单时间","Postal code":"邮编",Previous:"上一页",Price:"价格",Product:"商品","Product added.":"商品已添加。","Product de\
leted.":"商品已删除。",Products:"商品","Products indexed: {count}.":"已索引 {count} 件商品。","Proof of work (needs no effort)":"工作量证明（无需操作）","Put on sale":"创建活动",
"Put this order back in your lists?":"取消归档此订单？",Quantity:"数量",Queued:"排队入账",Ran:"运行时间",Reason:"原因","Rebuild the index":"重建索引","Recent buyers":"最近的买家",
Recipient:"收货人",Reconcile:"对账","Reconcile has not run yet.":"尚未运行过对账。","Reconcile now":"立即对账","Reconcile reports":"对账报告","Record a payment":"登记付款","Re\
cord a payment of {amount}?":"登记 {amount} 的付款？","Record {amount}":"登记 {amount}",Refund:"退款","Refund failed":"退款失败","Refund made.":"已发起退款。","Refund pending":"退款处\
理中","Refund started.":"已发起退款。","Refund {buyer}?":"退款给 {buyer}？",Refunded:"已退款",Rejected:"已拒绝","Rejected because":"拒绝原因",Remove:"减少","Remove size {number\
}":"移除规格 {number}","Repair the gate":"修复闸口",Repaired:"已修复",Repairs:"修复数","Repairs the gate from the ledger, and closes overdue orders. It also runs on a schedule.":"按账本修复闸口\
，并关闭逾期订单。系统也会定时运行。","Request rate":"请求频率",Resend:"重发","Resend all that failed":"重发所有失败事件",Restock:"调整库存",Result:"结果",Resume:"\
恢复","Resume the sale":"恢复活动","Resume {sale}?":"恢复 {sale}？","Running now":"正在进行",SKU:"SKU",Sale:"活动","Sale created.":"活动已创建。","Sale deleted.":"活动已删除。",
"Sale ended.":"活动已结束。","Sale paused.":"活动已暂停。","Sale price":"活动价","Sale resumed.":"活动已恢复。","Sale started.":"活动已开始。",Sales:"活动","Sales checked":"\
检查的活动","Sales checked: {sales}. Repairs: {repairs}.":"检查活动 {sales}，修复 {repairs}。",Save:"保存","Saved, but not yet in force: buyers can still buy as before, because part of \
the system does not answer. Send it again until it is confirmed.":"已保存，但尚未生效：部分系统没有响应，买家仍可按原设置购买。请重新提交，直到确认生效。","S\
aved.":"已保存。",Schedule:"时间",Score:"评分",Search:"搜索","Search index":"搜索索引","Search products":"搜索商品","Seconds in a turn":"每轮秒数",Sections:"栏目","Send all fai\
led events again?":"重新发送所有失败的事件？","Send it again":"重新发送","Send them again":"重新发送","Send {event} again?":"重新发送 {event}？",Sent:"已发货","Sent|when":"\
发货",Settings:"设置","Ship to":"收货地址","Shipment saved.":"发货信息已保存。","Shipping fee":"运费","Show as a table":"以表格显示","Show in the storefront's catalogue":"在店铺目录中\
展示","Show times in":"显示时区","Shown for comparison":"用于对比展示","Sign in":"登录","Sign in with the token":"使用令牌登录","Sign in with your account":"使用账号登录","Si\
gn out":"退出登录","Signed in as {admin}":"已登录：{admin}","Signing in is not working just now. Try again in a minute.":"暂时无法登录，请稍后重试。",Since:"开始",Size:"规格",
"Size {number}":"规格 {number}",Sizes:"规格","Sizes and stock":"规格与库存","Skip to the page":"跳到正文","So far:":"当前进度：","Sold out":"已售罄","Someone else changed this whi\
le you were editing.":"你编辑期间，其他人修改了此项。","Start now":"立即开始","Start the sale":"开始活动","Start {sale} now?":"立即开始 {sale}？",Starts:"开始","Starts in\
 {left}":"{left} 后开始","Starts|form":"开始时间","State or province":"省/州",Status:"状态",Stock:"库存","Stock changed.":"库存已调整。","Stock|total":"总库存","Stripe is in test\
 mode: card payments and top-ups move no real money. Set a live key before a real sale.":"Stripe 处于测试模式：银行卡付款和充值不会产生真实资金。正式开售前请设置正式密钥。",
Succeeded:"成功","Such as 203.0.113.7 or 203.0.113.0/24. Many people may share one.":"例如 203.0.113.7 或 203.0.113.0/24。可能有多人共用。",Summary:"概要","Surplus payment":"多余的付款",
Suspects:"可疑对象","Suspects appear for sales that have a challenge or a line.":"启用了验证或排队的活动才会显示可疑对象。","Take care: a campus or an office shares one address\
.":"请谨慎：学校或公司往往共用一个地址。",Taken:"已抢",Test:"测试","Test payment":"测试付款","Test: no real money":"测试：非真实资金","That account is not an admin of\
 this shop. Use another, or ask to be added.":"该账号不是本店管理员。请更换账号，或申请权限。","That sign-in took too long, or began in another browser. Sign in again.":"登录已超时，或\
是在其他浏览器中发起的。请重新登录。","That token's scope names no role. Ask for one with read, support or warehouse, or with no scope.":"该令牌的 scope 不是任何角色。请申请 scope 为 read、support、w\
arehouse 或不带 scope 的令牌。","The audit found nothing wrong":"审计未发现问题","The audit found problems":"审计发现问题","The buyer had reached the limit.":"买家已达到限购数量。",
"The card has expired or was cancelled.":"银行卡已过期或已注销。","The card was lost or stolen.":"银行卡已挂失或被盗。","The cardholder says it was not them.":"持卡人称并非本人交易。",
"The cardholder says that nothing came.":"持卡人称未收到商品。","The draw closes":"抽签截止","The end must be after the start.":"结束时间须晚于开始时间。","The end stays as i\
t is, and the price can no longer change.":"结束时间不变，且价格将无法再修改。","The events that have waited are sent now. Another 410 turns it off again.":"等待中的事件将立即发送。若接收方再次返回 410，它\
会再次停用。","The first":"第一次","The gate picks winners. The ledger is the record.":"闸口决定谁抢到，账本是最终记录。","The last try got no answer, so it may have gone thro\
ugh. It is safe to send it again: it will count only once.":"上一次尝试没有收到响应，可能已经生效。可以放心重试，只会生效一次。","The limit is reached:":"已达到上限：",
"The line has called nobody yet.":"队列尚未开始放行。","The line waits after turn {number}.":"第 {number} 轮已放行，队列等待中。","The money for this order is disputed, so it cann\
ot be sent until the dispute is won or the owner overrides it. Answer disputes in Stripe's dashboard.":"此订单的款项存在争议，胜诉或店主允许发货后才能发货。请在 Stripe 后台回应争议。",
"The order can be sent.":"订单可以发货了。","The order is cancelled once Stripe confirms that it is unpaid.":"Stripe 确认未付款后，订单即会取消。","The payment is disputed.":"该付款\
存在争议。","The receiver answered 410 Gone, so nothing is sent to it. Each event waits for 30 days.":"接收方返回了 410 Gone，因此已停止推送。每个事件会保留 30 天。","The \
sale had ended.":"活动已结束。","The sale had sold out.":"活动已售罄。","The second":"第二次","The server did not answer. Check your connection and try again.":"服务器没有响应。请检查网络后重试。",
"The sign-in was not completed. Try again.":"登录未完成，请重试。","The stock is {stock}, of which {left} can still be bought or removed.":"总库存 {stock}，其中 {left} 件可售或可减少。",
"The system is busy or partly down. Try again in a moment.":"系统繁忙或部分不可用，请稍后重试。","The units":"商品处理","There are no orders yet. They appear here as they are plac\
ed.":"还没有订单。有人下单后会显示在这里。","There are no products yet. Add one, and then put it on sale.":"还没有商品。添加商品后即可创建活动。","There are no sale\
s yet. Create the first one.":"还没有活动，创建第一个吧。","There are no such deliveries.":"没有符合条件的推送记录。","There are no webhooks. Add one to tell your own systems \
of orders and sales.":"还没有 Webhook。添加后即可将订单和活动事件推送到你的系统。","There have been too many requests. Try again in a moment.":"请求过于频繁，请稍后重试。",
"There is already a size of this name.":"已有同名规格。","There is no index: with no OpenSearch, search reads the catalogue itself.":"没有索引：未配置 OpenSearch 时，搜索直接读取商品目录。",
"They can spend it at once. A credit cannot be taken back.":"充值后可立即使用，且无法撤回。","This cannot be done now:":"当前状态下无法执行：","This cannot be negative.":"不能为负\
数。","This does not exist, or it has been deleted.":"该内容不存在或已被删除。","This exists already:":"该内容已存在：","This failed. If it was a change, check whether it was made\
. The cause:":"服务器出错，重试无法解决。如果这是一次修改，请核对它是否已生效。原因：","This is a test sale":"这是测试活动","This number is too large.":"数字过大。",
"This only records it: return the money in your own checkout.":"此处仅作记录，请在自有收银台实际退款。","This page shows what is saved. The gate, which lets buyers in, has not confi\
rmed it, so a recent pause, end or edit may not be in force yet. This notice goes once it is.":"本页显示的是已保存的设置，但放行买家的闸门尚未确认，因此最近的暂停、结束或修改可能尚未生效。生效后本提示会自动消失。",
"This sale has more entrants than are tracked.":"该活动的参与者已超出可跟踪的数量。","This was refused:":"请求被拒绝：","Through Stripe again":"再次通过 Stripe 退款",Time:"\
时间","Time to pay":"付款时限","Time to solve a challenge":"验证用时","Time zone":"时区","To get one, run {command}":"获取方式：运行 {command}","To the buyer's balance":"退至买家余额",
"Too few units were left.":"剩余库存不足。","Top-up":"买家充值","Top-up restored":"充值恢复","Top-up taken back":"充值扣回","Top-ups":"充值记录","Top-ups that were spent, and th\
en refunded or disputed.":"充值已被使用，之后又被退款或提出争议。","Tracking number":"运单号",Tries:"尝试次数","Tries a minute, for a buyer":"每位买家每分钟请求数",
"Tries a second, for a buyer":"每位买家每秒请求数","Tries a second, for an address":"每个地址每秒请求数","Tries a second, for the sale":"整个活动每秒请求数","Try again":"重试",
"Turn it on":"确认启用","Turn on again":"重新启用","Turn this webhook on?":"启用此 Webhook？","Turn {number} of the line runs until {until}.":"第 {number} 轮放行中，至 {until}。","\
Turned off":"已停用","Turned off:":"停用时间：",Unarchive:"取消归档","Unarchive the order":"取消归档",Units:"数量","Units of size {number}":"规格 {number} 库存","Units sold":"已售件\
数","Units taken":"已抢数量","Units taken went from {first} at {start} to {last} at {end}.":"已抢数量从 {start} 的 {first} 件变为 {end} 的 {last} 件。","Units|stock":"库存",Unlisted:"\
不公开","Unlisted|product":"未上架",Unpaid:"待付款",Until:"截止","Until I lift it":"直至手动解除","Unusual accounts on one network":"同一网络的异常账号数",Upcoming:"未开始",
Upkeep:"维护","Use at most {count} characters.":"最多 {count} 个字符。","Use at most {count} decimal places.":"最多 {count} 位小数。","Usual price":"原价","Ways to pay":"付款方式",
Webhook:"Webhook","Webhook deleted.":"Webhook 已删除。","Webhook turned on.":"Webhook 已启用。",Webhooks:"Webhooks",What:"类型","What to block":"封禁对象","What you typed is still here. \
Save again to put it on top of their changes.":"你输入的内容仍然保留。再次保存即可在对方修改的基础上应用。",When:"时间","Who gets to buy":"放行方式",Why:"原因","Wi\
th archived":"含已归档","With none ticked, all that are set up.":"不勾选则使用所有已配置的方式。","With tax":"含税","With tax. Fixed once the sale starts.":"含税。活动开始后不可修改。",
"Within 7 days":"最长 7 天",Won:"胜诉","You may then lose both the goods and the money.":"这样做可能货款两失。","Your lists and exports then leave it out, unless you ask for archived or\
ders. The buyer still sees it, and you can undo this.":"归档后，列表和导出默认不再包含此订单。买家仍可看到，且可随时取消归档。","Your own checkout":"自有收银台",
"Your own checkout's address":"自有收银台地址","Your receiver checks signatures with it. It is not shown again.":"接收方用它验证签名。密钥只显示这一次。","Your reference for \
the payment":"付款凭证号","Your role is support: you can look at everything, and correct, extend, cancel and refund orders, and block buyers.":"你的角色是客服：可以查看全部内容，更正、延期、取消订单和退款，以及封禁买家。",
"Your role is warehouse: you can list, export and fulfil orders.":"你的角色是仓库：可以查看、导出订单和发货。","Your sign-in has expired or is not valid. Sign in again.":"登录已过期或无效\
，请重新登录。","Your token does not allow this.":"你的令牌无权执行此操作。","Your token is read-only: you can look, but not change anything.":"你的令牌为只读：可以查看，但不能修改。",
"holds restored: {holds}, rebuilds: {rebuilds}, orders queued again: {resent}, settings updated: {settings}":"恢复占用 {holds}，重建 {rebuilds}，重新入队 {resent}，更新设置 {settings}",
off:"关",on:"开","{amount} is left to refund. {way} A refund cannot be undone.":"可退金额为 {amount}。{way}退款无法撤销。","{days} d {hours} h":"{days} 天 {hours} 小时","{done} of {c\
ount} sizes are created. Carry on to create the rest; none is made twice.":"{count} 个规格中已创建 {done} 个。可继续创建其余规格，不会重复创建。","{field} is now {value}":"{f\
ield}现为 {value}","{signal}: {value} (typically {typical})":"{signal}：{value}（通常为 {typical}）","{time} comes twice on that day in {zone}, as the clocks go back. Choose the first or the s\
econd.":"{zone} 当天时钟会回拨，{time} 会出现两次。请选择第一次或第二次。","{time} does not exist on that day in {zone}: the clocks go forward past it. Choose an earlier or a \
later time.":"{zone} 当天时钟会调快，不存在 {time}。请选择更早或更晚的时间。","{units} of {count} units taken":"{units} 件已抢，共 {count} 件","{url} gets no more events,\
 not even pending ones.":"{url} 将不再收到任何事件，包括待送达的事件。","“{text}” could mean {thousands} or about {whole}. For the first, write {thousands}; for the second, use a po\
int and at most {count} decimal places.":"“{text}”可能是 {thousands}，也可能是 {whole} 左右。前者请写 {thousands}；后者请用小数点，且最多 {count} 位小数。"},name:"中文",
requiredContact:"phone",tag:"zh-Hans"}];var n,t,r,i,f,u,o,e,l,c,a,s,h=Symbol.for("pv"),p={},y=[],v=/^m(i|n|o|s|text|space)$/,w=Array.isArray,d=y.slice,_=Object.assign;function g(n3){n3&&n3.parentNode&&n3.remove()}function k(n3,t5,r3){var i3,
f3,u3,o3={},e3=arguments.length;for(u3 in t5)u3=="key"?i3=t5[u3]:u3=="ref"&&typeof n3!="function"?f3=t5[u3]:o3[u3]=t5[u3];return e3>2&&(o3.children=e3>3?d.call(arguments,2):r3),m(n3,o3,i3,f3,null)}function m(r3,i3,f3,u3,o3){var e3={type:r3,props:i3,key:f3,ref:u3,__k:null,__:null,__b:0,__e:null,__c:null,constructor:h,__v:o3||++t,__i:-1,__u:0};return!o3&&n.vnode&&n.vnode(e3),e3}function $(n3){return n3.children}function x(n3,t5){this.props=n3,this.context=t5,this.__g=0}function S(n3,t5){if(t5!=null){for(var r3;t5<n3.__k.length;t5++)if((r3=n3.__k[t5])&&r3.__e)return r3.__e;if(typeof n3.
type!="function"||n3.props.__P)return null}return n3.__&&S(n3.__,n3.__i+1)}function C(t5){(8&t5.__g||(t5.__g|=8,i.push(t5),u++))&&f==n.debounceRendering||((f=n.debounceRendering)||queueMicrotask)(j)}function j(){
try{for(var t5,r3,e3,l3,c3,a3,s3,p3=1;i.length;)if(n.__k&&n.__k(),i.length>p3&&i.sort(o),t5=i.shift(),p3=i.length,t5&&8&t5.__g&&(c3=t5.__P)&&(l3=(r3=t5.__v).__e,a3=[],s3=[],(e3=_({constructor:h},r3)).
__v=r3.__v+1,n.vnode&&n.vnode(e3),N(c3,e3,r3,t5.__n,c3.namespaceURI,32&r3.__u?[l3]:null,a3,l3||S(r3),32&r3.__u,s3),e3.__v=r3.__v,e3.__.__k[e3.__i]=e3,B(a3,e3,s3),r3.__=r3.__e=null,e3.__e!=l3))for(;(e3=
e3.__)&&e3.__c&&!e3.props.__P;)e3.__e=null,e3.__k.some(function(n3){return n3&&(e3.__e=n3.__e)})}finally{(u=i.length)&&(f||queueMicrotask)(j)}}function L(n3,t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){var s3,h3,v3,
d3,_3,g3,k3,b=i3.__k||y;for(w(t5)||(t5=[t5]),l3=H(r3,t5,b,l3,g3=t5.length),s3=0;s3<g3;s3++)(v3=r3.__k[s3])!=null&&(h3=~v3.__i&&b[v3.__i]||p,v3.__i=s3,k3=N(n3,v3,h3,f3,u3,o3,e3,l3,c3,a3),d3=v3.__e,(h3.
ref!=v3.ref||8&h3.__u)&&(h3.ref&&E(h3.ref,null,v3,h3),v3.ref&&a3.push(v3.ref,v3.__c||d3,v3)),_3=_3||d3,!(4&v3.__u)||v3.__v&&l3&&l3==h3.__e&&typeof v3.type=="function"?typeof v3.type=="function"&&k3!==
void 0?l3=k3:d3&&(l3=d3.nextSibling):l3=I(v3,l3,n3,!h3.__v),h3.__&&(h3.__=h3.__e=null),v3.__u&=-21);return r3.__e=_3,l3}function H(n3,t5,r3,i3,f3){var u3,o3,e3,l3,c3,a3,s3,p3,y3,v3=r3.length,d3=v3,_3=0,
g3=0,k3=n3.__k=Array(f3);for(u3=0;u3<f3;u3++)(o3=t5[u3])!=null&&typeof o3!="boolean"&&typeof o3!="function"?(typeof o3!="object"||o3.constructor===String?o3=k3[u3]=m(null,o3):w(o3)?o3=k3[u3]=m($,{children:o3}):
o3.constructor===h&&o3.__b?o3=k3[u3]=m(o3.type,o3.props,o3.key,o3.ref,o3.__v):k3[u3]=o3,l3=u3+_3,o3.__=n3,o3.__b=n3.__b+1,e3=null,~(c3=o3.__i=A(o3,r3,l3,d3))&&(d3--,(e3=r3[c3])&&(e3.__u|=2)),e3&&e3.__v?
(o3.__u|=16,c3==l3-1?_3--:c3==l3+1?_3++:c3!=l3&&(c3>l3?_3--:_3++,g3=1)):(~c3||(f3>v3?_3--:f3<v3&&_3++),typeof o3.type!="function"&&(o3.__u|=4))):k3[u3]=null;if(g3){for(a3=[],s3=[],u3=0;u3<f3;u3++)if((o3=
k3[u3])&&16&o3.__u){for(_3=0,p3=a3.length;_3<p3;)a3[y3=_3+p3>>1]<o3.__i?_3=y3+1:p3=y3;a3[_3]=o3.__i,s3[u3]=_3+1}for(_3=a3.length;u3--;)s3[u3]&&(s3[u3]==_3?_3--:k3[u3].__u|=4)}if(d3)for(u3=0;u3<v3;u3++)
!(e3=r3[u3])||2&e3.__u||(e3.__e==i3&&(i3=S(e3)),F(e3,e3));return i3}function I(n3,t5,r3,i3){var f3,u3,o3,e3,l3;if(typeof n3.type=="function"){if(n3.props.__P)return t5;if(f3=n3.__k)for(u3=0;u3<f3.length;u3++)
(o3=f3[u3])&&(o3.__=n3,t5=I(o3,t5,r3,!1));return t5}for(t5&&!t5.parentNode&&(t5=S(n3))&&!t5.parentNode&&(t5=null),e3=n3.__e,l3=t5;l3&&l3.nodeType==8;)l3=l3.nextSibling;for(e3!=l3&&(!i3&&r3.moveBefore&&
e3.parentNode?r3.moveBefore(e3,t5):r3.insertBefore(e3,t5||null)),t5=e3;(t5=t5&&t5.nextSibling)&&t5.nodeType==8&&!t5.data.startsWith("$s"););return t5}function A(n3,t5,r3,i3){var f3,u3=n3.key,o3=n3.type,e3=t5[r3],l3=e3&&!(2&e3.__u);if(e3===null&&u3==null||l3&&u3==e3.key&&o3==e3.type)return r3;if(i3>(l3?1:0)){for(f3=r3-1;f3>=0;f3--)if((e3=t5[f3])&&!(2&
e3.__u)&&u3==e3.key&&o3==e3.type)return f3;for(f3=r3+1;f3<t5.length;f3++)if((e3=t5[f3])&&!(2&e3.__u)&&u3==e3.key&&o3==e3.type)return f3}return-1}function O(n3,t5,r3){r3==null&&(r3=""),t5[0]=="-"?n3.setProperty(
t5,r3):n3[t5]=r3}function P(n3,t5,r3,i3,f3){var u3,o3;if(t5=="style")if(typeof r3=="string")n3.style.cssText=r3;else{if(typeof i3=="string"&&(n3.style.cssText=i3=""),i3)for(t5 in i3)r3&&t5 in r3||O(n3.
style,t5);if(r3)for(t5 in r3)i3&&r3[t5]===i3[t5]||O(n3.style,t5,r3[t5])}else if(t5[0]=="o"&&t5[1]=="n")typeof r3!="function"&&(r3=null),(n3.__e||(n3.__e={}))[t5]=r3,r3&&typeof i3=="function"||(o3=a[t5]||
(a[t5]=T(t5)),(n3.__a||(n3.__a={}))[t5]=c,u3=t5!=(t5=t5.replace(l,"$1")),(t5=t5.slice(2))[0]<"a"&&(t5=t5.toLowerCase()),r3?n3.addEventListener(t5,o3,u3):n3.removeEventListener(t5,o3,u3));else{if(f3=="\
http://www.w3.org/2000/svg")t5=t5.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t5!="width"&&t5!="height"&&t5!="href"&&t5!="list"&&t5!="form"&&t5!="tabIndex"&&t5!="download"&&t5!="rowSpan"&&
t5!="colSpan"&&t5!="role"&&t5!="popover"&&t5 in n3)try{return void(n3[t5]=r3??"")}catch{}if(typeof r3=="function")return;r3==null||r3===!1&&t5[4]!="-"?n3.removeAttribute(t5):n3.setAttribute(t5,t5=="po\
pover"&&r3==1?"":r3)}}function T(t5){return function(r3){var i3=this.__e;if(i3){if(i3=i3[t5],r3[e]==null)r3[e]=c++;else if(r3[e]<this.__a[t5])return;return i3(n.event?n.event(r3):r3)}}}function N(t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){
var s3,p3,v3,w2,d3,k3,b,m3,M,C3,j3,H2,I2,q,A3,O3,P3,T2,N2=r3.type;if(r3.constructor!==h)return null;128&i3.__u&&(c3=32&i3.__u,s3=i3.__c.__z)&&(r3.__u|=c3,p3=o3=[],s3.nodeType==8?l3=V(s3,o3):o3.push(s3),
l3=o3[0]||l3),(s3=n.__b)&&s3(r3);n:if(typeof N2=="function"){v3=e3.length;try{if(m3=r3.props,M=(s3=N2.prototype)&&s3.render,C3=(s3=N2.contextType)&&f3[s3.__c],j3=s3?C3?C3.props.value:s3.__:f3,(w2=i3.__c)?
(r3.__c=w2,2&w2.__g&&(w2.__g|=1)):(M?r3.__c=w2=new N2(m3,j3):(r3.__c=w2=new x(m3,j3),w2.constructor=N2,w2.render=G),C3&&C3.sub(w2),w2.state||(w2.state={}),w2.__n=f3,w2.__g|=8,w2.__h=[],w2.__k=[]),M&&(w2.
__s||(w2.__s=w2.state),N2.getDerivedStateFromProps&&(w2.__s==w2.state&&(w2.__s=_({},w2.__s)),_(w2.__s,N2.getDerivedStateFromProps(m3,w2.__s)))),d3=w2.props,k3=w2.state,w2.__v=r3,i3.__c){if(m3!==d3&&M&&
!N2.getDerivedStateFromProps&&w2.componentWillReceiveProps&&w2.componentWillReceiveProps(m3,j3),r3.__v==i3.__v&&!(8&w2.__g)||!(4&w2.__g)&&w2.shouldComponentUpdate&&w2.shouldComponentUpdate(m3,w2.__s,j3)===
!1){r3.__v!=i3.__v&&(w2.props=m3,w2.state=w2.__s,w2.__g&=-9),r3.__e=i3.__e,r3.__k=i3.__k,r3.__k.some(function(n3){n3&&(n3.__=r3)}),y.push.apply(w2.__h,w2.__k),w2.__k=[],w2.__h.length&&e3.push(w2),l3=S(
i3);break n}w2.componentWillUpdate&&w2.componentWillUpdate(m3,w2.__s,j3),M&&w2.componentDidUpdate&&w2.__h.push(function(){w2.componentDidUpdate(d3,k3,b)})}else M&&!N2.getDerivedStateFromProps&&w2.componentWillMount&&
w2.componentWillMount(),M&&w2.componentDidMount&&w2.__h.push(w2.componentDidMount);w2.context=j3,w2.props=m3,w2.__P=t5,w2.__g&=-5,H2=n.__r,I2=M?1:25;do w2.__g&=-9,H2&&H2(r3),s3=w2.render(w2.props,w2.state=
w2.__s,w2.context);while(8&w2.__g&&--I2);M&&(y.push.apply(w2.__h,w2.__k),w2.__k=[]),w2.state=w2.__s,w2.getChildContext&&(f3=_({},f3,w2.getChildContext())),M&&i3.__c&&w2.getSnapshotBeforeUpdate&&(b=w2.
getSnapshotBeforeUpdate(d3,k3)),q=s3&&s3.type===$&&s3.key==null?s3.props.children:s3,m3.__P&&(s3=l3,u3=(t5=m3.__P).namespaceURI,c3=o3=null,i3.props&&i3.props.__P!=t5&&(i3.__k.some(function(n3){n3&&F(n3,
n3)}),i3.__k=null),l3=i3.__k&&S(i3,0)),l3=L(t5,q,r3,i3,f3,u3,o3,e3,l3,c3,a3),m3.__P&&(r3.__e=null,l3=s3),r3.__u&=-161,p3&&p3.some(g),w2.__h.length&&e3.push(w2),1&w2.__g&&(w2.__g&=-4)}catch(t6){if(e3.length=
v3,r3.__v=null,c3||o3)if(t6&&t6.then){if(r3.__u|=128|c3,o3){for(~(P3=o3.indexOf(l3||void 0))||(P3=o3.length);(T2=o3[P3-1])&&T2.nodeType==8;)P3--;for(;P3<o3.length;P3++)if(T2=o3[P3])if(o3[P3]=null,A3){
if(T2==O3)break}else{if(T2.nodeType!=8)break;T2.data.startsWith("$s")&&(O3=V(A3=T2))}}if(!A3){for(;l3&&l3.nodeType==8&&l3.nextSibling;)l3=l3.nextSibling;A3=l3}(s3=V(A3=r3.__c.__z||(r3.__c.__z=A3)))?(r3.
__e=A3,l3=s3):r3.__e=l3,l3=l3&&l3.nextSibling}else o3&&o3.some(g);else r3.__e=i3.__e;r3.__k||(r3.__k=i3.__k||[]),r3.__k.some(function(n3){n3&&(n3.__=r3)}),t6&&t6.then||z(r3),(s3=i3.__c)&&s3.__v!=r3&&((r3.
__c=s3).__v=r3),n.__e(t6,r3,i3)}}else l3=r3.__e=D(i3.__e,r3,i3,f3,u3,o3,e3,c3,a3,t5);return(s3=n.diffed)&&s3(r3),l3}function V(n3,t5){if(n3&&n3.nodeType==8&&n3.data.startsWith("$s"))for(var r3=1;n3=n3.
nextSibling;){if(n3.nodeType==8){if(n3.data.startsWith("$s"))r3++;else if(n3.data.startsWith("/$s")&&!--r3)return n3}t5&&t5.push(n3)}}function z(n3){n3&&(n3.__c&&(n3.__c.__g|=4),n3.__k&&n3.__k.some(z))}
function B(t5,r3,i3){for(var f3=0;f3<i3.length;)E(i3[f3++],i3[f3++],i3[f3++]);n.__c&&n.__c(r3,t5),t5.some(function(r4){try{t5=r4.__h,r4.__h=[],t5.some(function(n3){n3.call(r4)})}catch(t6){n.__e(t6,r4.
__v)}})}function D(t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){var s3,h3,y3,w2,_3,k3,b,m3,M=i3.props||p,$2=r3.props,x3=r3.type;if(x3=="svg"?u3="http://www.w3.org/2000/svg":x3=="math"?u3="http://www.w3.org/1998/Mat\
h/MathML":u3||(u3="http://www.w3.org/1999/xhtml"),o3){for(s3=0;s3<o3.length;s3++)if((_3=o3[s3])&&(x3?_3.localName==x3:_3.nodeType==3)){t5=_3,o3[s3]=null;break}}if(!t5){if(m3=a3.ownerDocument||document,
!x3)return m3.createTextNode($2);t5=m3.createElementNS(u3,x3,$2.is?$2:a3),l3&&(n.__m&&n.__m(r3,o3),l3=!1),o3=null}if(x3){if(a3=x3=="template"&&t5.content||t5,o3=x3=="textarea"&&$2.defaultValue!=null?null:
o3&&d.call(a3.childNodes),!l3&&o3)for(M={},s3=0;s3<t5.attributes.length;s3++)M[(_3=t5.attributes[s3]).name]=_3.value;for(s3 in M)_3=M[s3],s3=="dangerouslySetInnerHTML"?y3=_3:s3=="children"||s3 in $2||
s3=="value"&&"defaultValue"in $2||s3=="checked"&&"defaultChecked"in $2||P(t5,s3,null,_3,u3);for(s3 in $2)_3=$2[s3],s3=="children"?w2=_3:s3=="dangerouslySetInnerHTML"?h3=_3:s3=="value"?k3=_3:s3=="check\
ed"?b=_3:l3&&typeof _3!="function"||M[s3]===_3||P(t5,s3,_3,M[s3],u3);h3?(l3||y3&&(h3.__html==y3.__html||h3.__html==t5.innerHTML)||(t5.innerHTML=h3.__html),r3.__k=[]):(y3&&(t5.textContent=""),(x3=="for\
eignObject"||u3=="http://www.w3.org/1998/Math/MathML"&&v.test(x3))&&(u3="http://www.w3.org/1999/xhtml"),L(a3,w2,r3,i3,f3,u3,o3,e3,o3?o3[0]:i3.__k&&S(i3,0),l3,c3),o3&&o3.some(g)),l3&&x3!="textarea"||(s3=
"value",x3=="progress"&&k3==null?t5.removeAttribute(s3):k3==null||k3===t5[s3]&&(x3!="progress"||k3)||P(t5,s3,k3,M[s3],u3),s3="checked",b!=null&&b!=t5[s3]&&P(t5,s3,b,M[s3],u3))}else M===$2||l3&&t5.data==
$2||(t5.data=$2);return t5}function E(t5,r3,i3,f3){try{typeof t5=="function"?r3?r3.__x=t5(r3)||1:f3&&(f3=f3.__c||f3.__e)&&(r3=f3.__x)&&(f3.__x=null,typeof r3=="function"?r3():t5(null)):t5.current=r3}catch(t6){
n.__e(t6,i3)}}function F(t5,r3,i3){var f3,u3,o3,e3;if(n.unmount&&n.unmount(t5),!(f3=t5.ref)||f3.current&&f3.current!=t5.__e||E(f3,null,r3,t5),f3=t5.__c){if(f3.componentWillUnmount)try{f3.componentWillUnmount()}catch(t6){
n.__e(t6,r3)}f3.__P=f3.__n=null}if(f3=t5.__k)for(e3=0;e3<f3.length;e3++)f3[e3]&&F(f3[e3],r3,typeof t5.type!="function"||i3&&!t5.props.__P);i3||((f3=t5.__c)&&(f3=f3.__z)&&(u3=V(f3,o3=[]))&&(f3==t5.__e&&
o3.some(g),g(u3),g(f3)),g(t5.__e)),t5.__e=t5.__c=t5.__=null}function G(n3,t5,r3){return this.constructor(n3,r3)}function J(t5,r3){var i3,f3,u3,o3;n.__&&n.__(t5,r3),r3.nodeType==9&&(r3=r3.documentElement),
f3=(i3=t5&&32&t5.__u)?null:r3.__k,r3.__k=m($,{children:[t5]}),u3=[],o3=[],N(r3,r3.__k,f3||p,p,r3.namespaceURI,f3?null:r3.firstChild?d.call(r3.childNodes):null,u3,f3?f3.__e:r3.firstChild,i3,o3),B(u3,r3.
__k,o3),r3.__k.props.children=null}n={__e:function(n3,t5,r3,i3){for(var f3,o3,e3;t5=t5.__;)if((f3=t5.__c)&&(t5=f3.__v)&&!(1&f3.__g)){f3.__g|=4;try{if((e3=(o3=f3.constructor)&&o3.getDerivedStateFromError)&&f3.setState(o3.getDerivedStateFromError(
n3)),f3.componentDidCatch&&(f3.componentDidCatch(n3,i3||{}),e3=1),e3&&8&f3.__g)return void(f3.__g|=2)}catch(t6){n3=t6}}throw u=0,n3}},t=0,r=function(n3){return n3!=null&&n3.constructor===h},x.prototype.
setState=function(n3,t5){var r3=this.__s;r3&&r3!=this.state||(r3=this.__s=_({},this.state)),typeof n3=="function"&&(n3=n3(_({},r3),this.props)),n3&&(_(r3,n3),this.__v&&(t5&&this.__k.push(t5),C(this)))},
x.prototype.forceUpdate=function(n3){this.__v&&(this.__g|=4,n3&&this.__h.push(n3),C(this))},x.prototype.render=$,i=[],u=0,o=function(n3,t5){return n3.__v.__b-t5.__v.__b},e=Symbol(),l=/(PointerCapture)$|Capture$/i,
c=0,a={},s=0;var t2,r2,u2,o2=Object.is,i2=0,f2=[],c2=[],e2=n,a2=e2.__r,v2=e2.diffed,l2=e2.__c,h2=e2.unmount;function m2(n3){var u3=t2++;e2.__h&&e2.__h(r2,u3,i2||n3),i2=0;var o3=r2.__H||(r2.__H={__:[],__h:[]});return o3.
__[u3]||(o3.__[u3]={})}function s2(n3){return i2=1,p2(D2,n3)}function p2(n3,t5,u3){var i3,f3=m2(2);return f3.t=n3,f3.__c||(f3.__=[u3?u3(t5):D2(void 0,t5),function(n4){var t6=(f3.__N||f3.__)[0],r3=f3.t(
t6,n4);o2(t6,r3)||(f3.__N=[r3,f3.__[1]],f3.__c.setState({}))}],f3.__c=r2,r2.__f||(r2.__f=!0,r2.shouldComponentUpdate=(i3=r2.shouldComponentUpdate,function(n4,t6,r3){var u4=this.__H;if(!u4)return!0;var f4=!1,
c3=this.props!=n4;if(u4.__.some(function(n5){n5.__N&&(f4=!0,o2(n5.__[0],n5.__N[0])||(c3=!0))}),i3){var e3=i3.call(this,n4,t6,r3);return f4?e3||c3:e3}return!f4||c3}))),f3.__}function y2(n3,t5){var u3=m2(
3);!e2.__s&&C2(u3.__H,t5)&&(u3.__P=!0,u3.__=n3,u3.u=t5,r2.__H.__h.push(u3))}function d2(n3,t5){var u3=m2(4);!e2.__s&&C2(u3.__H,t5)&&(u3.__P=!1,u3.__=n3,u3.u=t5,r2.__h.push(u3))}function _2(n3){return i2=
5,A2(function(){return{current:n3}},[])}function A2(n3,t5){var r3=m2(7);return C2(r3.__H,t5)&&(r3.__=n3(),r3.__H=t5),r3.__}function j2(){for(var n3=m2(11),t5=r2.__v;!n3.__;){var u3=t5.__c||t5,o3=u3.__m||!t5.__&&(u3.__m=["P0",0]);o3&&(n3.__=o3[0]+"-"+o3[1]++),t5=t5.__}return n3.__}function x2(n3){for(var t5,r3=[],u3=function(){
try{z2(t5)}catch(u4){n3?e2.__e(u4,{__:(t5=t5.__P)&&t5.__v}):(t5.__c=function(){throw u4},r3.push(t5))}};t5=c2.shift();)u3();c2=r3}function O2(){var n3;do for(x2(1);n3=f2.shift();){var t5=n3.__H;if(n3.
__P&&t5)try{t5.__h.some(z2),t5.__h.some(B2),t5.__h=[]}catch(r3){t5.__h=[],e2.__e(r3,n3.__v)}}while(c2.length)}e2.__k=x2,e2.__r=function(n3){a2&&a2(n3);var u3=n3.__c,o3=u3.__H;o3&&(r2==u3?u3.__h=[]:(o3.
__h.some(z2),o3.__h.some(B2)),o3.__h=[],o3.__.some(function(n4){n4.__N&&(n4.__=n4.__N),n4.u=n4.__N=void 0})),r2=u3,t2=0},e2.diffed=function(n3){v2&&v2(n3);var t5=n3.__c;t5&&t5.__H&&(t5.__H.__h.length&&
k2(f2.push(t5)),t5.__H.__.some(function(n4){n4.u&&(n4.__H=n4.u)})),r2=null},e2.__c=function(n3,t5){t5.some(function(n4){try{n4.__h.some(z2),n4.__h=n4.__h.filter(function(n5){return!n5.__||B2(n5)})}catch(t6){
n4.__h=[function(){throw t6}]}}),l2&&l2(n3,t5)},e2.unmount=function(n3){h2&&h2(n3);var t5,r3,u3=n3.__c;u3&&u3.__H&&(u3.__H.__.some(function(u4){try{if(u4.__P&&u4.__c){if(r3===void 0){for(r3=n3.__;r3&&
(!r3.__c||!r3.__c.__P);)r3=r3.__;r3=r3&&r3.__c}u4.__P=r3,k2(c2.push(u4))}else z2(u4)}catch(n4){t5=n4}}),u3.__H=void 0,t5&&e2.__e(t5,u3.__v))};var P2=typeof requestAnimationFrame=="function";function g2(n3){
var t5=function(){clearTimeout(r3),P2&&cancelAnimationFrame(u3),setTimeout(n3)},r3=setTimeout(t5,35),u3=P2&&requestAnimationFrame(t5)}function k2(n3){n3!=1&&u2==e2.requestAnimationFrame||((u2=e2.requestAnimationFrame)||
g2)(O2)}function z2(n3){var t5=n3.__c;typeof t5=="function"&&(n3.__c=void 0,t5())}function B2(n3){n3.__c=n3.__()}function C2(n3,t5){return!n3||n3.length!=t5.length||t5.some(function(t6,r3){return!o2(t6,
n3[r3])})}function D2(n3,t5){return typeof t5=="function"?t5(n3):t5}function storeIn(area){let unsaved=new Map;return{get(key){try{return unsaved.has(key)?unsaved.get(key):JSON.parse(window[area].getItem(`seckill.${key}`)??"null")}catch{return null}},set(key,value){try{
value===null?window[area].removeItem(`seckill.${key}`):window[area].setItem(`seckill.${key}`,JSON.stringify(value)),unsaved.delete(key)}catch{unsaved.set(key,value)}dispatchEvent(new Event("storage"))}}}
var stored=storeIn("localStorage"),storedInTab=storeIn("sessionStorage");function useWindowValue(type,read2){let value=read2(),shown=JSON.stringify(value),[,render]=s2({});return d2(()=>{let check=()=>JSON.
stringify(read2())!==shown&&render({});return check(),addEventListener(type,check),()=>removeEventListener(type,check)}),value}var useStored=key=>useWindowValue("storage",()=>stored.get(key));var withoutVariant=tag=>tag.split("-")[0],scriptOf=tag=>new Intl.Locale(tag).maximize().script;function closestLanguage(wanted){let variants=languages.filter(({tag})=>withoutVariant(tag)===withoutVariant(
wanted));return variants.find(({tag})=>tag===wanted)??variants.find(({tag})=>scriptOf(tag)===scriptOf(wanted))??variants[0]}var language=[stored.get("language")??"",...navigator.languages].map(closestLanguage).
find(Boolean)??languages[0],locale=navigator.languages.find(tag=>tag.startsWith(`${withoutVariant(language.tag)}-`))??language.tag;function setLanguage(tag){stored.set("language",tag),location.reload()}
var pluralRules=new Intl.PluralRules(language.tag);function translate(message,values={}){let entry=language.messages[message]??message.split("|")[0],text2=typeof entry=="string"?entry:entry[pluralRules.
select(values.count)]??entry.other,fill=name=>name==="count"?values.count.toLocaleString(locale):values[name];return text2.split(/\{(-?\w+)\}/).map((piece,i3)=>i3%2?fill(piece):piece)}var t3=(message,...values)=>translate(
message,...values).join(""),tMarkup=(message,...values)=>translate(message,...values);function useRoute(){let hash=useWindowValue("hashchange",()=>location.hash),[path="",...query]=hash.slice(1).split("?");return{path,parts:path.split("/").filter(Boolean).map(decode),query:new URLSearchParams(
query.join("?"))}}function decode(part){try{return decodeURIComponent(part)}catch{return part}}var url=(fixed,...values)=>String.raw(fixed,...values.map(encodeURIComponent));function navigate(route,{replace=!1}={}){
history[replace?"replaceState":"pushState"](null,"",route),dispatchEvent(new Event("hashchange"))}function useTitle(title){y2(()=>{document.title=title?`${title} · ${config.name}`:config.name},[title])}var tokenKey=`token.${config.role}`,returnKey=`return.${config.role}`,failures={stale:t3("That sign-in took too long, or began in another browser. Sign in again."),denied:t3("The sign-in was not compl\
eted. Try again."),not_admin:t3("That account is not an admin of this shop. Use another, or ask to be added."),unavailable:t3("Signing in is not working just now. Try again in a minute."),no_role:t3("\
That token's scope names no role. Ask for one with read, support or warehouse, or with no scope."),refused:t3("Your sign-in has expired or is not valid. Sign in again.")},failure="";function rolesOf(scope){
if(!scope)return["owner"];let text2=String(scope).toLowerCase();if(text2.includes("read"))return["read"];let words=text2.split(/[\s,]+/);return["support","warehouse"].filter(role=>words.includes(role))}
function parse(token){try{let payload=atob((token.split(".")[1]??"").replaceAll("-","+").replaceAll("_","/")),{sub,scope}=JSON.parse(new TextDecoder().decode(Uint8Array.from(payload,c3=>c3.charCodeAt(
0)))),roles=rolesOf(scope);return typeof sub=="string"?{token,subject:sub,roles,readOnly:roles.includes("read")}:null}catch{return null}}var currentSession=()=>parse(stored.get(tokenKey)??""),useSession=()=>useWindowValue(
"storage",currentSession),useSignInFailure=()=>useWindowValue("storage",()=>failure);function signIn(){storedInTab.set(returnKey,location.hash),location.assign(config.signInUrl)}function signInWith(token){
let session=parse(token.trim()),hasNoRole=config.role==="admin"&&session?.roles.length===0;failure="",session||(failure=failures.refused),hasNoRole&&(failure=failures.no_role),stored.set(tokenKey,failure?
null:session?.token??null)}function signOut(){stored.set(tokenKey,null)}function dropToken(token){currentSession()?.token===token&&signInWith("")}function takeFragment(){let fields2=new URLSearchParams(
location.hash.slice(1));if(location.hash.startsWith("#/")||!(fields2.has("token")||fields2.has("error")))return;let route=fields2.get("next")??storedInTab.get(returnKey)??"";fields2.has("token")?signInWith(
fields2.get("token")??""):failure=Object.entries(failures).find(([why])=>why===fields2.get("error"))?.[1]??failures.denied,storedInTab.set(returnKey,null),navigate(`#/${route.replace(/^#?\/?/,"")}`,{replace:!0})}
takeFragment();addEventListener("hashchange",takeFragment);var TIMEOUT_MS=3e4,MAX_BACKOFF_MS=15e3,publicRead=/^\/api\/(time|products(\/[^/]+)?|sales(\/[^/]+)?)(\?|$)/,dateHeaderOffset=Number.NaN,Problem=class extends Error{constructor({status,code,detail,reason,
retryAfterMs=0}){super(detail),this.status=status,this.code=code,this.detail=detail,this.reason=reason,this.retryAfterMs=retryAfterMs,this.transient=status===0||status===429||status>=500,this.isFinal=
!this.transient&&status!==401,this.retryable=this.transient&&code!=="internal"}};function queryString(query){let given=Object.entries(query).filter(([,value])=>value);return given.length?`?${new URLSearchParams(
given.map(([name,value])=>[name,String(value)]))}`:""}function pathOf(route,params={}){return route.replace(/\{(\w+)\}/g,(_3,name)=>encodeURIComponent(params[name]))+queryString(Object.fromEntries(Object.
entries(params).filter(([name])=>!route.includes(`{${name}}`))))}async function send(method,path,{body,key,headers}={}){let token=method==="GET"&&publicRead.test(path)?void 0:currentSession()?.token,response,
text2;try{response=await fetch(`.${path}`,{method,body:JSON.stringify(body),signal:AbortSignal.timeout(TIMEOUT_MS),headers:{...body!==void 0&&{"Content-Type":"application/json"},...token&&{Authorization:`\
Bearer ${token}`},...key&&{"Idempotency-Key":key},...headers}}),dateHeaderOffset=Date.parse(response.headers.get("Date")??"")-performance.now()||dateHeaderOffset,text2=await response.text()}catch(cause){
throw new Problem({status:0,code:"offline",detail:String(cause)})}if(response.ok)return{text:text2,headers:response.headers};throw response.status===401&&token&&dropToken(token),problemOf(response,text2)}
function problemOf({status,headers},text2){let{code,detail,reason}=headers.get("Content-Type")?.includes("problem+json")?JSON.parse(text2):{};return new Problem({status,code:code??(status===429?"rate_\
limited":status>=500?"unavailable":"refused"),detail:detail??`HTTP ${status}`,reason,retryAfterMs:1e3*(Number(headers.get("Retry-After"))||0)})}var callPath=async(method,path,options)=>JSON.parse((await send(
method,path,options)).text||"null"),call=(method,route,params,options)=>callPath(method,pathOf(route,params),options),get=(route,params)=>call("GET",route,params);async function loadPages(load,onPage){
let pages2=[],cursor;do{let page=await load(cursor);pages2.push(page),onPage?.([...pages2]),cursor=page.nextCursor}while(cursor);return pages2}var newKey=()=>Array.from(crypto.getRandomValues(new Uint32Array(
4)),part=>part.toString(36)).join("-"),jitter=ms=>ms*(.75+Math.random()/2),backoff=(failures2,problem)=>problem.retryAfterMs+jitter(Math.min(MAX_BACKOFF_MS,250*2**failures2));async function retrying(attempt,{
tries=5,signal,onWait}={}){for(let failures2=1;;failures2++)try{return await attempt()}catch(problem){if(!(problem instanceof Problem)||!problem.retryable||failures2>=tries||(onWait?.(problem),await new Promise(
resolve=>setTimeout(resolve,backoff(failures2,problem))),signal?.aborted))throw problem}}var READING_LIFETIME_MS=5*6e4,readings=[],lastDateHeaderOffset=Number.NaN;function addReading(offset){if(Number.isNaN(offset))return;let at=performance.now();readings=[...readings.filter(older=>older.
offset>offset&&at-older.at<READING_LIFETIME_MS),{at,offset}]}var noteServerTime=time=>addReading(Date.parse(time??"")-performance.now());function now(){return dateHeaderOffset!==lastDateHeaderOffset&&
addReading(dateHeaderOffset),lastDateHeaderOffset=dateHeaderOffset,readings[0]?readings[0].offset+performance.now():Date.now()}function useNow(){let[,render]=s2({});return y2(()=>{let timer=setTimeout(
()=>render({}),1005-now()%1e3);return()=>clearTimeout(timer)}),now()}var n2=function(t5,s3,r3,e3){var u3;s3[0]=0;for(var h3=1;h3<s3.length;h3++){var p3=s3[h3++],a3=s3[h3]?(s3[0]|=p3?1:2,r3[s3[h3++]]):s3[++h3];p3===3?e3[0]=a3:p3===4?e3[1]=Object.assign(e3[1]||{},a3):p3===
5?(e3[1]=e3[1]||{})[s3[++h3]]=a3:p3===6?e3[1][s3[++h3]]+=a3+"":p3?(u3=t5.apply(a3,n2(t5,a3,r3,["",null])),e3.push(u3),a3[0]?s3[0]|=2:(s3[h3-2]=0,s3[h3]=u3)):e3.push(a3)}return e3},t4=new Map;function htm_default(s3){
var r3=t4.get(this);return r3||(r3=new Map,t4.set(this,r3)),(r3=n2(this,r3.get(s3)||(r3.set(s3,r3=(function(n3){for(var t5,s4,r4=1,e3="",u3="",h3=[0],p3=function(n4){r4===1&&(n4||(e3=e3.replace(/^\s*\n\s*|\s*\n\s*$/g,
"")))?h3.push(0,n4,e3):r4===3&&(n4||e3)?(h3.push(3,n4,e3),r4=2):r4===2&&e3==="..."&&n4?h3.push(4,n4,0):r4===2&&e3&&!n4?h3.push(5,0,!0,e3):r4>=5&&((e3||!n4&&r4===5)&&(h3.push(r4,0,e3,s4),r4=6),n4&&(h3.
push(r4,n4,0,s4),r4=6)),e3=""},a3=0;a3<n3.length;a3++){a3&&(r4===1&&p3(),p3(a3));for(var l3=0;l3<n3[a3].length;l3++)t5=n3[a3][l3],r4===1?t5==="<"?(p3(),h3=[h3],r4=3):e3+=t5:r4===4?e3==="--"&&t5===">"?
(r4=1,e3=""):e3=t5+e3[0]:u3?t5===u3?u3="":e3+=t5:t5==='"'||t5==="'"?u3=t5:t5===">"?(p3(),r4=1):r4&&(t5==="="?(r4=5,s4=e3,e3=""):t5==="/"&&(r4<5||n3[a3][l3+1]===">")?(p3(),r4===3&&(h3=h3[0]),r4=h3,(h3=
h3[0]).push(2,0,r4),r4=0):t5===" "||t5==="	"||t5===`
`||t5==="\r"?(p3(),r4=2):e3+=t5),r4===3&&e3==="!--"&&(r4=4,h3=h3[0])}return p3(),h3})(s3)),r3),arguments,[])).length>1?r3:r3[0]}var html=htm_default.bind(k);function mount(App){document.documentElement.lang=language.tag,J(k(App,null),document.getElementById("app")),document.getElementById("before-app")?.remove()}function usePoll(load,deps,every=0,{hiddenMs}={}){let latest=_2({load,every,hiddenMs});latest.current={load,every,hiddenMs};let[,render]=s2({}),poll=A2(()=>{let state={data:void 0,error:void 0},timer=0,
dueAt=Number.POSITIVE_INFINITY,round=0,failures2=0,paused=!1,stopped=!1;async function refresh(){if(stopped)return;clearTimeout(timer),paused=!1,dueAt=Number.POSITIVE_INFINITY;let thisRound=++round,result=await latest.
current.load().then(data=>({data,error:void 0}),error=>({error}));if(thisRound!==round||stopped)return;Object.assign(state,result),render({}),failures2=state.error?failures2+1:0;let wait=nextWait();wait<=
0||(timer=window.setTimeout(due,wait),dueAt=Date.now()+wait)}function nextWait(){return state.error?state.error.transient?Math.max(backoff(failures2+1,state.error),state.data===void 0?0:usualWait()):0:
usualWait()}function usualWait(){let{every:every2}=latest.current;return jitter(typeof every2=="number"?every2:every2(state.data))}function due(){paused=document.hidden;let slowMs=state.data===void 0?
0:latest.current.hiddenMs?.(state.data);paused?slowMs&&(timer=window.setTimeout(refresh,jitter(slowMs))):refresh()}function start2(){let wake=()=>!document.hidden&&(paused||Date.now()>dueAt)&&refresh();
return document.addEventListener("visibilitychange",wake),refresh(),()=>{stopped=!0,clearTimeout(timer),document.removeEventListener("visibilitychange",wake)}}return{state,refresh,start:start2}},deps);
return y2(poll.start,[poll]),{...poll.state,refresh:poll.refresh}}var TRIES=3,CHANGED="seckill-changed",callAdmin=(method,route,params,options)=>callPath(method,pathOf(`/api/admin${route}`,params),options),read=(route,params)=>callAdmin("GET",route,params);async function change(method,route,params,body,key){
try{return await retrying(()=>callAdmin(method,route,params,{body,key}),{tries:key?TRIES:1})}finally{dispatchEvent(new Event(CHANGED))}}function idempotentPost(route,params){let storageKey=()=>`key.${pathOf(
route,params)}.${currentSession()?.subject}`;async function send2(body){let name=storageKey(),key=storedInTab.get(name)??newKey();storedInTab.set(name,key);try{let reply=await change("POST",route,params,
body,key);return storedInTab.set(name,null),reply}catch(problem){throw problem instanceof Problem&&problem.isFinal&&storedInTab.set(name,null),problem}}return{send:send2,isUnanswered:()=>storedInTab.get(
storageKey())!==null}}async function allPages(method,route,params,onPage){let pages2=await loadPages(cursor=>retrying(()=>callAdmin(method,route,Object.assign({cursor},params)),{tries:TRIES}),onPage);
return method==="POST"&&dispatchEvent(new Event(CHANGED)),pages2}var total=(pages2,field)=>pages2.reduce((sum,page)=>sum+page[field],0);function useLive(...args){let poll=usePoll(...args);return y2(()=>(addEventListener(
CHANGED,poll.refresh),()=>removeEventListener(CHANGED,poll.refresh)),[poll.refresh]),poll}var SHOWN_MS=6e3,toast=()=>{};function Toasts(){let[message,setMessage]=s2(null);return toast=text2=>setMessage({text:text2}),y2(()=>{let timer=setTimeout(()=>setMessage(null),SHOWN_MS);return()=>clearTimeout(
timer)},[message]),html`<div class="toasts" role="status">${message&&html`<p>${message.text}</p>`}</div>`}var Button=({look="",busy=!1,href,...rest})=>href&&!rest.disabled?html`<a class=${`button ${look}`} href=${href} ...${rest} />`:html`<button type="button" class=${`button ${look}`} aria-disabled=${busy} aria-busy=${busy} ...${rest} />`,
ChangeButton=props=>html`<${Button} ...${props} disabled=${props.disabled||currentSession()?.readOnly} />`;function Copyable({text:text2}){return html`<span class="copyable">
    <code>${text2}</code>
    ${isSecureContext&&html`<${Button} look="small" onClick=${()=>navigator.clipboard.writeText(text2).then(()=>toast(t3("Copied.")))}>${t3("Copy")}<//>`}
  </span>`}var sentences={offline:t3("The server did not answer. Check your connection and try again."),unavailable:t3("The system is busy or partly down. Try again in a moment."),not_in_force:t3("Saved, but not\
 yet in force: buyers can still buy as before, because part of the system does not answer. Send it again until it is confirmed."),rate_limited:t3("There have been too many requests. Try again in a mom\
ent."),forbidden:t3("Your token does not allow this."),not_found:t3("This does not exist, or it has been deleted."),idempotency_mismatch:t3("An earlier try went through, with other values, so this one\
 was not made. Check what it did before you try again.")},prefixes={already_exists:t3("This exists already:"),insufficient_stock:t3("Orders hold those units:"),internal:t3("This failed. If it was a ch\
ange, check whether it was made. The cause:"),limit_reached:t3("The limit is reached:"),wrong_state:t3("This cannot be done now:")};function Failure({problem,retry}){if(!problem)return null;let text2=sentences[problem.
reason??""]??sentences[problem.code]??html`${prefixes[problem.code]??t3("This was refused:")} <span lang="en">${problem.detail}.</span>`;return html`<div class="notice bad row between" role="alert">
    <span>${text2}</span>
    ${retry&&problem.retryable&&html`<${Button} look="small" onClick=${retry}>${t3("Try again")}<//>`}
  </div>`}var loaded=({data,error,refresh},view3)=>[html`<${Failure} problem=${error} retry=${refresh} />`,data!==void 0?view3(data):!error&&html`<div class="loading"><span class="visually-hidden">${t3(
"Loading")}</span></div>`];var InputError=class extends Error{},grouped=/^[1-9]\d{0,2}(?<mark>[,. '’])(\d{2,3}\k<mark>)*\d{3}$/;function parseNumber(typed,places){let text2=typed.normalize("NFKC").replaceAll("。",".").trim();
if(/^[-−(]/.test(text2))throw new InputError(t3("This cannot be negative."));let[whole,fraction]=split(text2,places);if(!/\d/.test(text2)||!(/^\d*$/.test(whole)||grouped.test(whole))){let example=places?
`1299.${"5".padEnd(places,"0")}`:"1299";throw new InputError(t3("Enter a number, such as {example}.",{example}))}if(/[1-9]/.test(fraction.slice(places)))throw new InputError(places?t3("Use at most {co\
unt} decimal places.",{count:places}):t3("Enter a whole number."));let units=Number(whole.replace(/\D/g,"")+fraction.slice(0,places).padEnd(places,"0"));if(!Number.isSafeInteger(units))throw new InputError(
t3("This number is too large."));return units}function split(text2,places){let[,whole="",mark="",fraction=""]=/^(.*)([.,])(\d*)$/.exec(text2)??[];if(!mark||whole.includes(mark))return[text2,""];if(fraction.
length!==3||!/^[1-9]\d{0,2}$/.test(whole))return[whole,fraction];if(mark===","&&places<3)return[text2,""];if(mark==="."&&places>=3)return[whole,fraction];let thousands=whole+fraction;throw new InputError(
t3("“{text}” could mean {thousands} or about {whole}. For the first, write {thousands}; for the second, use a point and at most {count} decimal places.",{text:text2,thousands,whole,count:places}))}
var currencySign=(locale2,currencyDisplay)=>new Intl.NumberFormat(locale2,{style:"currency",currency:config.currency,currencyDisplay}).formatToParts(0).find(part=>part.type==="currency")?.value??config.
currency,signs=[config.currency,currencySign("en","narrowSymbol"),...languages.map(({tag})=>currencySign(tag,"symbol"))].concat(config.currency==="CNY"?["元","RMB"]:[]).map(sign=>sign.normalize("NFKC").
toUpperCase());function parseMoney(typed){let[,before="",number="",after=""]=/^([^\d.,。−(-]*)(.*?)([^\d.,。]*)$/.exec(typed.normalize("NFKC").toUpperCase())??[],foreign=[before.trim(),after.trim()].
find(sign=>sign&&!signs.includes(sign)),amount=parseNumber(number,config.digits);if(foreign)throw new InputError(t3("Amounts are in {currency}. Remove “{sign}”.",{currency:config.currency,sign:foreign}));
return amount}var valueAt=(record,name)=>name.split(".").reduce((part,key)=>part?.[key],record);function setAt(record,name,value){let[key="",...rest]=name.split(".");record[key]=rest.length?record[key]??{}:value,rest.
length&&setAt(record[key],rest.join("."),value)}function formatField(field,record){let value=valueAt(record,field.name);return value===void 0?"":field.type.format(value)}function useForm(fields2,base){
let[typed,setTyped]=s2({}),[errors,setErrors]=s2({}),named=name=>fields2.find(field=>field.name===name),draftOf=name=>typed[name]??formatField(named(name),base),active=fields2.filter(field=>field.when?.(
draftOf)??!0);function parse2(field){let draft=draftOf(field.name);if(draft.trim())return typed[field.name]===void 0?valueAt(base,field.name):field.type.parse(draft);if(field.optional||field.type.layout)
return field.type.blank;throw new InputError(t3("Fill this in."))}return{active,errors,draftOf,set(name,draft){setTyped(old=>({...old,[name]:draft===formatField(named(name),base)?void 0:draft})),setErrors(
old=>({...old,[name]:""}))},currentValue(name){try{return parse2(named(name))}catch{return}},read(element){let[values,changes]=[{},{}],found={};for(let field of active)try{if(element.elements.namedItem(
field.name)?.validity?.badInput)throw new InputError(t3("Complete the date and time."));let value=parse2(field);setAt(values,field.name,value),value!==void 0&&field.type.format(value)!==formatField(field,
base)&&setAt(changes,field.name,value)}catch(error){if(!(error instanceof InputError))throw error;found[field.name]=error.message}for(let field of active)found[field.name]||=field.validate?.(valueAt(values,
field.name),values)||"";return setErrors(found),Object.values(found).some(Boolean)?null:{values,changes}},showServerError(problem){if(!(problem instanceof Problem)||problem.code!=="invalid")return!1;let field=active.
find(({name})=>problem.detail.split(/[ :]/,1)[0]===name);return field&&setErrors({[field.name]:field.label+problem.detail.slice(field.name.length)}),field!==void 0}}}function useTask(){let[state,setState]=s2({busy:!1}),running=_2(!1);async function run(work){if(!running.current){running.current=!0,setState({busy:!0});try{await work(),setState({busy:!1})}catch(problem){
if(setState({busy:!1,problem:problem instanceof Problem?problem:void 0}),!(problem instanceof Problem))throw problem}finally{running.current=!1}}}return{...state,run}}function useSubmit(form,send2){let task=useTask();async function onSubmit(event){event.preventDefault();let element=event.currentTarget;await task.run(async()=>{let read2=form.read(element);try{read2&&
await send2(read2)}catch(problem){if(!form.showServerError(problem))throw problem}}),requestAnimationFrame(()=>{let invalid=element.querySelector('[aria-invalid="true"]');invalid?.closest("details")?.
setAttribute("open",""),invalid?.focus()})}return{...task,attributes:{onSubmit,noValidate:!0}}}function useEdit({fields:fields2,record,reload,save,done}){let[[base,before],setVersions]=s2([record]),form=useForm(fields2,base),submit=useSubmit(form,async({changes,values})=>{try{let changed=Object.
keys(changes).length>0;changed&&await save(changes,base,values),toast(changed?t3("Saved."):t3("Nothing was changed.")),navigate(done)}catch(problem){if(!(problem instanceof Problem)||problem.code!=="v\
ersion_conflict")throw problem;setVersions([await reload(),base])}}),changedByOthers=before&&fields2.filter(field=>formatField(field,before)!==formatField(field,base)),describe2=field=>formatField(field,
base)&&field.type.describe?.(valueAt(base,field.name))||formatField(field,base)||"—",conflict=changedByOthers&&html`<div class="notice warn" role="alert">
      <strong>${t3("Someone else changed this while you were editing.")}</strong>
      <ul>${changedByOthers.map(field=>html`<li>${t3("{field} is now {value}",{field:field.label,value:describe2(field)})}</li>`)}</ul>
      ${t3("What you typed is still here. Save again to put it on top of their changes.")}
    </div>`;return{form,submit,conflict}}var FormFooter=({submit,label,back:back2,children})=>html`
  ${children}
  <${Failure} problem=${submit.problem} />
  <div class="row end">
    <a class="button" href=${back2}>${t3("Cancel")}</a>
    <${ChangeButton} type="submit" look="primary" busy=${submit.busy}>${label}<//>
  </div>`;var withValue=handle=>event=>handle(event.currentTarget.value),withFormValues=handle=>event=>{event.preventDefault(),handle(Object.fromEntries(new FormData(event.currentTarget)))};var money=new Intl.NumberFormat(locale,{style:"currency",currency:config.currency,minimumFractionDigits:config.digits,maximumFractionDigits:config.digits});function toMajor(minor){let digits=String(Math.
abs(minor)).padStart(config.digits+1,"0"),point=digits.length-config.digits;return`${minor<0?"-":""}${digits.slice(0,point)}${config.digits?".":""}${digits.slice(point)}`}var formatMoney=minor=>money.
format(toMajor(minor)),formatCount=count2=>count2.toLocaleString(locale),formatTime=(instant,options)=>new Date(instant).toLocaleString(locale,{year:"numeric",month:"short",day:"numeric",hour:"numeric",
minute:"2-digit",timeZoneName:"short",...options});function splitDuration(ms){let all=Math.max(0,Math.ceil(ms/1e3));return{days:Math.floor(all/86400),hours:Math.floor(all/3600)%24,minutes:Math.floor(all/
60)%60,seconds:all%60}}function formatDuration(ms){let{days,hours,minutes:minutes2,seconds}=splitDuration(ms),pad=part=>String(part).padStart(2,"0");return days?t3("{days} d {hours} h",{days,hours}):hours?
`${hours}:${pad(minutes2)}:${pad(seconds)}`:`${minutes2}:${pad(seconds)}`}var MAX_PRICE=1e11,input=({draft,set,attributes},tag="input",more={})=>html`<${tag} value=${draft} autocomplete="off" onInput=${withValue(set)} ...${more} ...${attributes} />`;function within(value,least,most,describe2){
if(value<least)throw new InputError(t3("Enter at least {least}.",{least:describe2(least)}));if(value>most)throw new InputError(t3("Enter at most {most}.",{most:describe2(most)}));return value}var text=(most=200,tag="\
input")=>({blank:"",format:String,parse(draft){if([...draft.trim()].length>most)throw new InputError(t3("Use at most {count} characters.",{count:most}));return draft.trim()},control:props=>input(props,
tag)}),webAddress={...text(),parse(draft){if(/^https?:\/\/\S+$/i.test(draft.trim()))return draft.trim();throw new InputError(t3("Enter a full address that starts with https://."))},control:props=>input(
props,"input",{inputmode:"url",placeholder:"https://"})},money2=(least=0,most=MAX_PRICE)=>({format:toMajor,describe:formatMoney,echo:(draft,value)=>draft!==toMajor(value),parse:draft=>within(parseMoney(
draft),least,most,formatMoney),control:props=>html`<span class="with-unit">${input(props,"input",{inputmode:"decimal"})}<span>${config.currency}</span></span>`}),count=(least,most)=>({format:String,parse:draft=>within(
parseNumber(draft,0),least,most,formatCount),control:props=>input(props,"input",{inputmode:"numeric"})}),formatMinutes=seconds=>`${Math.floor(seconds/60)}${seconds%60?`:${String(seconds%60).padStart(2,
"0")}`:""}`,minutes=most=>({format:formatMinutes,parse(draft){let[,whole="",seconds="0"]=/^(.*?)(?::([0-5]\d))?$/.exec(draft.normalize("NFKC").trim())??[];return within(parseNumber(whole,0)*60+Number(
seconds),1,most,formatMinutes)},control:props=>input(props)}),checkbox={layout:"check",blank:!1,format:value=>value?"on":"",describe:value=>value?t3("on"):t3("off"),parse:()=>!0,control:({draft,set,attributes})=>html`<input type="checkbox" checked=${draft!==
""} onChange=${()=>set(draft?"":"on")} ...${attributes} />`},oneOf=names=>({format:String,describe:value=>names[value]??value,parse:String,control:props=>input(props,"select",{children:Object.entries(
names).map(([value,name])=>html`<option value=${value}>${name}</option>`)})}),someOf=names=>({layout:"group",blank:[],format:values=>values.toSorted().join(),describe:values=>values.map(value=>names[value]).
join(", "),parse:draft=>draft.split(","),control({draft,set,attributes}){let chosen=draft.split(",").filter(Boolean),toggle=value=>set((chosen.includes(value)?chosen.filter(other=>other!==value):[...chosen,
value]).sort().join());return Object.entries(names).map(([value,name])=>html`<label class="check">
        <input type="checkbox" checked=${chosen.includes(value)} onChange=${()=>toggle(value)} ...${attributes} id=${void 0} />${name}
      </label>`)}});function FieldView({form,field}){let id=j2(),{name,type}=field,error=form.errors[name],value=type.echo?form.currentValue(name):void 0,hint=[value!==void 0&&type.echo?.(form.draftOf(name),value)&&type.
describe?.(value),field.hint].filter(Boolean).join(" · "),control=type.control({draft:form.draftOf(name),set:draft=>form.set(name,draft),attributes:{id,name,disabled:field.locked,"aria-invalid":!!error,
"aria-describedby":`${id}-note`}}),note=html`<span id=${`${id}-note`} class=${error?"note mistake":"note"}>${error||hint}</span>`;return type.layout==="check"?html`<div class="field wide"><label class="check">${control}${field.
label}</label>${note}</div>`:type.layout==="group"?html`<fieldset class="field wide"><legend class="label">${field.label}</legend><div class="row">${control}</div>${note}</fieldset>`:html`<div class=${field.
wide?"field wide":"field"}>
    <label class="label" for=${id}>${field.label}${field.optional&&html` <span class="muted">${t3("(optional)")}</span>`}</label>
    ${control}${note}
  </div>`}var Fields=({form,fields:fields2,children})=>html`<div class="fields">
  ${children}
  ${fields2.filter(field=>form.active.includes(field)).map(field=>html`<${FieldView} key=${field.name} form=${form} field=${field} />`)}
</div>`;function Page({title,back:back2,badges,actions,narrow,children}){let heading=_2(null);return useTitle(title),d2(()=>{scrollTo(0,0),heading.current?.focus({preventScroll:!0})},[]),html`<div class=${narrow?
"page narrow":"page"}>
    <div class="page-head">
      ${back2&&html`<a class="back" href=${back2[0]}>${back2[1]}</a>`}
      <div class="row between">
        <div class="row"><h1 tabindex="-1" ref=${heading}>${title}</h1>${badges}</div>
        <div class="row">${actions}</div>
      </div>
    </div>
    ${children}
  </div>`}function Card({title,about,actions,children}){let id=j2();return html`<section class="card" aria-labelledby=${id}>
    <div class="card-head">
      <div><h2 id=${id}>${title}</h2>${about&&html`<p class="note">${about}</p>`}</div>
      ${actions&&html`<div class="row">${actions}</div>`}
    </div>
    ${children}
  </section>`}var empty=text2=>html`<p class="empty">${text2}</p>`,problemList=lines2=>lines2.length>0&&html`<ul class="notice bad" lang="en">${lines2.map(line=>html`<li>${line}</li>`)}</ul>`;var facts=(pairs,look="facts")=>html`<dl class=${look}>
  ${pairs.filter(([,value])=>value).map(([name,value])=>html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
</dl>`,badge=(text2,tone="")=>html`<span class=${`badge ${tone}`}>${text2}</span>`,link=(href,text2)=>html`<a href=${href}>${text2}</a>`;var statuses={pending_payment:t3("Awaiting payment"),paid:t3("Paid"),cancelled:t3("Cancelled"),expired:t3("Expired"),refunded:t3("Refunded"),rejected:t3("Rejected")},tones={pending_payment:"warn",paid:"\
good",cancelled:"",expired:"",refunded:"info",rejected:"bad"},methods={balance:t3("Balance"),stripe:"Stripe",merchant:t3("Your own checkout")};function statusBadges(order){let refunds=order.status==="\
paid"?order.refunds??[]:[],paymentId=ownPayment(order)?.id;return html`<span class="row tight">
    ${badge(statuses[order.status],tones[order.status])}
    ${order.status==="pending_payment"&&order.cancelRequestedAt&&badge(t3("Cancelling"))}
    ${refunds.some(({status})=>status==="pending")&&badge(t3("Refund pending"),"warn")}
    ${refunds.some(refund2=>refund2.status==="succeeded"&&refund2.paymentId===paymentId)&&badge(t3("Partly refunded"),"info")}
    ${hasFailedRefund(order)&&badge(t3("Refund failed"),"bad")}
    ${holdingDisputes(order).length>0&&badge(t3("Disputed"),"bad")}
    ${ownPayment(order)?.test&&badge(t3("Test payment"),"warn")}
    ${order.fulfilment&&badge(t3("Sent"),"info")}
    ${order.archived&&badge(t3("Archived"))}
    ${order.test&&badge(t3("Test"))}
  </span>`}var ownPayment=order=>order.payments?.find(payment=>payment.status==="succeeded"&&!payment.surplus),holdingDisputes=order=>(order.disputes??[]).filter(({status,overridden,topUpId,paymentId})=>(status===
"open"||status==="lost")&&!overridden&&(topUpId||paymentId===ownPayment(order)?.id)),isOnHold=order=>order.status==="paid"&&!order.fulfilment&&holdingDisputes(order).length>0;function refundable({payments=[],
refunds=[],disputes=[]}){let sum=transfers=>transfers.reduce((all,{amount})=>all+amount,0),taken=sum(payments.filter(({status})=>status==="succeeded")),lost=sum(disputes.filter(({status,paymentId})=>status===
"lost"&&paymentId));return Math.max(0,taken-lost-sum(refunds.filter(({status})=>status!=="failed")))}var hasFailedRefund=order=>order.refunds?.at(-1)?.status==="failed"&&refundable(order)>0,shortId=id=>`\
…${id.slice(-8)}`,orderLink=id=>link(url`#/orders/${id}`,html`<code>${shortId(id)}</code>`),buyerLink=buyer2=>link(url`#/accounts/${buyer2}`,buyer2);var fieldsOf=(part,labels)=>Object.entries(labels).map(([name,label])=>({name:`${part}.${name}`,label,type:text(),optional:!0})),contact=fieldsOf("contact",{name:t3("Name|person"),email:t3("Email"),phone:t3(
"Phone")}),shipTo=fieldsOf("shipTo",{name:t3("Recipient"),line1:t3("Address"),line2:t3("Address, second line"),city:t3("City"),state:t3("State or province"),postalCode:t3("Postal code"),country:t3("Co\
untry")});function OrderDetailsPage({id}){let reload=()=>read("/orders/{id}",{id}),poll=usePoll(reload,[id]);return html`<${Page} narrow title=${t3("Contact and address")} back=${[url`#/orders/${id}`,
t3("Order {id}",{id:shortId(id)})]}>
    ${loaded(poll,order=>html`<${DetailsEditor} order=${order} reload=${reload} />`)}
  <//>`}function DetailsEditor({order,reload}){let done=url`#/orders/${order.id}`,{form,submit,conflict}=useEdit({fields:[...contact,...shipTo],record:order,reload,save:(changes,{version},values)=>change(
"PATCH","/orders/{id}",{id:order.id},{version,contact:changes.contact&&values.contact,shipTo:changes.shipTo&&values.shipTo}),done});return html`<form class="stack" ...${submit.attributes}>
    <${Card} title=${t3("Contact")}><${Fields} form=${form} fields=${contact} /><//>
    <${Card} title=${t3("Ship to")}><${Fields} form=${form} fields=${shipTo} /><//>
    <${FormFooter} submit=${submit} label=${t3("Save")} back=${done}>${conflict}<//>
  </form>`}var PAGE_SIZE=200,phases={upcoming:[t3("Upcoming"),"info"],open:[t3("Open|sale"),"good"],reserved:[t3("All reserved"),"warn"],sold_out:[t3("Sold out"),""],paused:[t3("Paused"),"warn"],ended:[t3("Ended"),
""]},phaseBadge=sale=>html`<span class="row tight">
  ${badge(...phases[sale.phase])}
  ${sale.paused&&sale.phase==="upcoming"&&badge(...phases.paused)}
  ${sale.test?badge(t3("Test")):!sale.listed&&badge(t3("Unlisted"))}
</span>`,saleName=({name,label})=>label?`${name} · ${label}`:name,isRunning=({phase})=>phase!=="upcoming"&&phase!=="ended",unitsTaken=sale=>sale.stock-sale.available,stockMeter=sale=>html`<span class="stock">
  <progress value=${unitsTaken(sale)} max=${sale.stock||1} aria-hidden="true" />${formatCount(unitsTaken(sale))} / ${formatCount(sale.stock)}
</span>`,recentSales=async()=>(await read("/sales",{limit:PAGE_SIZE})).items;async function sizesOf({group,test}){return(await allPages("GET","/sales",{limit:PAGE_SIZE})).flatMap(page=>page.items).filter(
sale=>sale.group.toLowerCase()===group.toLowerCase()&&sale.test===test).sort((a3,b)=>Date.parse(a3.createdAt)-Date.parse(b.createdAt))}var useSale=id=>useLive(()=>read("/sales/{id}",{id}),[id],sale=>sale.
phase==="ended"?15e3:1500);var deviceZone=Intl.DateTimeFormat().resolvedOptions().timeZone,renamed={"Asia/Calcutta":"Asia/Kolkata","Asia/Katmandu":"Asia/Kathmandu","Asia/Rangoon":"Asia/Yangon","Asia/Saigon":"Asia/Ho_Chi_Minh","\
Europe/Kiev":"Europe/Kyiv"},currentName=name=>renamed[name]??name,zones=[...new Set([deviceZone,"UTC",...Intl.supportedValuesOf("timeZone")].map(currentName))].sort();function zone(){let chosen=stored.
get("zone");return zones.includes(chosen)?chosen:currentName(deviceZone)}var formatInZone=(instant,options)=>formatTime(instant,{timeZone:zone(),...options}),timeOfDay=instant=>formatInZone(instant,{year:void 0,
month:void 0,day:void 0,second:"2-digit"}),yearOf=instant=>new Date(instant).getUTCFullYear(),shortTime=instant=>html`<time datetime=${new Date(instant).toISOString()} title=${formatInZone(instant,{second:"\
2-digit"})}>
  ${formatInZone(instant,{year:yearOf(instant)===yearOf(now())?void 0:"numeric",timeZoneName:void 0})}
</time>`;function ZonePicker({label=t3("Time zone")}){return html`<label class="field wide">
    <span class="label">${label}</span>
    <select value=${zone()} onChange=${withValue(name=>stored.set("zone",name))}>
      ${zones.map(name=>html`<option value=${name}>${name.replaceAll("_"," ")}</option>`)}
    </select>
  </label>`}function useFilters(){let{path,query}=useRoute(),filters=Object.fromEntries(query);return{filters,set:changes=>navigate(`#${path}${queryString({...filters,...changes})}`,{replace:!0})}}var Select=({label,
value="",names,choose})=>html`<label class="field">
  <span class="label">${label}</span>
  <select value=${value} onChange=${withValue(choose)}>
    ${names.map(([option,name])=>html`<option value=${option}>${name}</option>`)}
  </select>
</label>`;function SearchBox({label,button,value="",find}){let onSubmit=withFormValues(({text:text2})=>find(text2.trim())),onInput=withValue(text2=>value&&!text2&&find(""));return html`<form class="finder" onSubmit=${onSubmit}>
    <label class="field">
      <span class="label">${label}</span>
      <input type="search" name="text" autocomplete="off" defaultValue=${value} onInput=${onInput} />
    </label>
    <${Button} type="submit">${button}<//>
  </form>`}var REFRESH_MS=5e3,table=(columns7,rows)=>html`<table>
  <thead>
    <tr>${columns7.map(([name,,look])=>html`<th scope="col" class=${look}><span>${name}</span></th>`)}</tr>
  </thead>
  <tbody>
    ${rows.map(row=>html`<tr key=${row.id}>
        ${columns7.map(([name,cell,look])=>html`<td class=${look} data-name=${name}><div>${cell(row)}</div></td>`)}
      </tr>`)}
  </tbody>
</table>`;function List({route,params,columns:columns7,emptyText,latest,notice}){let list=JSON.stringify([route,params]),[history2,setHistory]=s2({list:"",cursors:[]}),hasPaged=history2.list===list,cursors=hasPaged?
history2.cursors:[],poll=useLive(()=>readPage(route,{...params,limit:latest??25},cursors.at(-1)),[list,cursors.at(-1)],REFRESH_MS),next=poll.data?.nextCursor,goTo=to=>setHistory({list,cursors:to});return html`
    ${loaded(poll,page=>[notice?.(page),page.items.length?table(columns7,page.items):empty(emptyText)])}
    ${!latest&&(next||hasPaged)&&html`<div class="row end">
        <${Button} look="small" aria-disabled=${!cursors.length} onClick=${()=>goTo(cursors.slice(0,-1))}>${t3("Previous")}<//>
        <${Button} look="small" aria-disabled=${!next} onClick=${()=>next&&goTo([...cursors,next])}>${t3("Next")}<//>
      </div>`}`}async function readPage(route,params,cursor){let page=await read(route,{...params,cursor});return page.items.length||!page.nextCursor?page:readPage(route,params,page.nextCursor)}var BYTE_ORDER_MARK="\uFEFF";async function exportOrders(query){let parts=[],next=`/api/admin/orders.csv${queryString(query)}`;for(;next;){let path=next,{text:text2,headers}=await retrying(()=>send("G\
ET",path));parts.push(parts.length?text2.slice(text2.indexOf(`
`)+1):BYTE_ORDER_MARK+text2),next=/<(\/api\/[^>]*)>;\s*rel="next"/.exec(headers.get("Link")??"")?.[1]}let href=URL.createObjectURL(new Blob(parts,{type:"text/csv"}));Object.assign(document.createElement(
"a"),{href,download:"orders.csv"}).click(),URL.revokeObjectURL(href)}var columns=[[t3("Order"),order=>link(url`#/orders/${order.id}`,`${order.quantity} × ${saleName(order)}`)],[t3("Status"),statusBadges],[t3("Buyer"),order=>buyerLink(order.buyer)],[t3("Placed"),order=>shortTime(
order.createdAt)],[t3("Amount"),order=>formatMoney(order.amount),"number"]],noOrders=t3("There are no orders yet. They appear here as they are placed."),LatestOrders=({query={}})=>html`<${Card} title=${t3(
"Latest orders")}
  actions=${link(`#/orders${queryString(query)}`,t3("All orders"))}>
  <${List} route="/orders" params=${query} columns=${columns} latest=${6} emptyText=${noOrders} />
<//>`;function OrdersPage(){let{filters,set}=useFilters(),{sale,buyer:buyer2,status,includeArchived}=filters,query={sale,buyer:buyer2,status,includeArchived},sales=usePoll(recentSales,[]).data??[],saleNames=new Map(
[["",t3("All")],...sales.map(one=>[one.id,saleName(one)])]);sale&&!saleNames.has(sale)&&saleNames.set(sale,sale);let exporting=useTask();async function find(text2){let order=/^\w+-\w+$/.test(text2)&&await read(
"/orders/{id}",{id:text2}).catch(()=>null);order?navigate(url`#/orders/${order.id}`):set({buyer:text2})}let exportButton=html`<${Button} busy=${exporting.busy} onClick=${()=>exporting.run(()=>exportOrders(
query))}>
    ${t3("Export CSV")}
  <//>`;return html`<${Page} title=${t3("Orders")} actions=${exportButton}>
    <${Failure} problem=${exporting.problem} />
    <div class="card">
      <div class="filters">
        <${SearchBox} label=${t3("Buyer's or order's id")} button=${t3("Find")} value=${buyer2} find=${find} />
        <${Select} label=${t3("Sale")} value=${sale} names=${[...saleNames]} choose=${sale2=>set({sale:sale2})} />
        <${Select} label=${t3("Status")} value=${status} names=${[["",t3("All")],...Object.entries(statuses)]}
          choose=${status2=>set({status:status2})} />
        <label class="check">
          <input type="checkbox" checked=${!!includeArchived} onChange=${()=>set({includeArchived:!includeArchived})} />
          ${t3("With archived")}
        </label>
      </div>
      <${List} route="/orders" params=${query} columns=${columns}
        emptyText=${sale||buyer2||status?t3("No order matches these filters."):noOrders} />
    </div>
  <//>`}var wallClock=(instant,timeZone)=>new Date(instant).toLocaleString("sv-SE",{timeZone}).replace(" ","T");function instantsOf(wall,zone2){let asUTC=Date.parse(`${wall}Z`),offsetAt=instant=>Date.parse(`${wallClock(
instant,zone2)}Z`)-instant;return[...new Set([asUTC-offsetAt(asUTC-864e5),asUTC-offsetAt(asUTC+864e5)])].filter(instant=>instant+offsetAt(instant)===asUTC).sort((a3,b)=>a3-b)}function readDraft(draft){let[wall="",choice]=draft.split("|"),inRange=/^(19[7-9]\d|2\d{3})-/.test(wall);return{wall,choice,inRange,instants:inRange?instantsOf(wall,zone()):[]}}var describe=value=>formatInZone(
value,{weekday:"short",timeZoneName:"shortOffset"}),dateTime={describe,echo:()=>!0,format(value){let at=Date.parse(value),wall=wallClock(at,zone()).replace(/:00$/,""),[,second]=instantsOf(wall,zone());
return second===void 0?wall:`${wall}|${at<second?0:1}`},parse(draft){let{wall,choice,inRange,instants}=readDraft(draft),time=wall.slice(11,16);if(!inRange)throw new InputError(t3("Enter a year from 19\
70 to 2999."));if(instants.length===0)throw new InputError(t3("{time} does not exist on that day in {zone}: the clocks go forward past it. Choose an earlier or a later time.",{time,zone:zone()}));let chosen=instants[instants.
length===1?0:Number(choice)];if(chosen!==void 0)return new Date(chosen).toISOString();throw new InputError(t3("{time} comes twice on that day in {zone}, as the clocks go back. Choose the first or the \
second.",{time,zone:zone()}))},control({draft,set,attributes}){let{wall,choice,instants}=readDraft(draft),option=(at,which)=>html`<label class="check">
      <input type="radio" name=${`${attributes.id}-which`} disabled=${attributes.disabled}
        checked=${choice===String(which)} onChange=${()=>set(`${wall}|${which}`)} />
      ${which?t3("The second"):t3("The first")} (${describe(at)})
    </label>`;return[input({draft:wall,set,attributes},"input",{type:"datetime-local"}),instants.length>1&&instants.map(option)]}};var openDialog=()=>{};function DialogHost(){let[open,setOpen]=s2(null);openDialog=options=>setOpen({options,key:newKey()});let close=()=>setOpen(current=>current===open?null:current);return open&&html`<${Dialog} key=${open.
key} idempotencyKey=${open.key} options=${open.options} close=${close} />`}function Dialog({options,idempotencyKey,close}){let{title,text:text2,fields:fields2=[],base={},button,danger,request,onConfirm,
successText}=options,form=useForm(fields2,base),submit=useSubmit(form,async({values})=>{await onConfirm?.(values,idempotencyKey),successText&&toast(successText),close()}),element=useModal(),onCancel=event=>submit.
busy&&event.preventDefault(),onKeyDown=event=>event.repeat&&event.key==="Enter"&&event.preventDefault(),mayHaveGoneThrough=!submit.busy&&request?.isUnanswered();return html`<dialog ref=${element} aria-labelledby="question" onCancel=${onCancel} onClose=${close} onKeyDown=${onKeyDown}>
    <form class="stack" ...${submit.attributes}>
      <h2 id="question">${title}</h2>
      ${text2&&html`<div>${text2}</div>`}
      ${fields2.length>0&&html`<${Fields} form=${form} fields=${fields2} />`}
      ${fields2.some(field=>field.type===dateTime)&&html`<${ZonePicker} />`}
      <${Failure} problem=${submit.problem} />
      ${mayHaveGoneThrough&&html`<p class="notice warn">${t3("The last try got no answer, so it may have gone through. It is safe to send it again: it will count only once.")}</p>`}
      <div class="row end">
        ${onConfirm&&html`<${Button} disabled=${submit.busy} onClick=${close}>${t3("Back")}<//>`}
        <${ChangeButton} type="submit" look=${danger?"primary danger":"primary"} busy=${submit.busy}>
          ${typeof button=="string"?button:button(form.currentValue)}
        <//>
      </div>
    </form>
  </dialog>`}function useModal(){let element=_2(null);return d2(()=>{let dialog=element.current;return dialog?.showModal(),()=>{dialog?.close(),document.activeElement?.closest("main")||document.querySelector(
"h1")?.focus()}},[]),element}var EXTENSION_MS=30*6e4,methodNotes={balance:t3("It goes back to the buyer's balance at once."),stripe:t3("It goes back through Stripe."),merchant:t3("This only records it: return the money in your ow\
n checkout.")},methodsAfterFailure=oneOf({balance:t3("To the buyer's balance"),merchant:t3("I return it myself; only record it"),stripe:t3("Through Stripe again")}),restocking=oneOf({default:t3("Back \
on sale, unless they were sent"),yes:t3("Back on sale"),no:t3("Not back on sale")});function refund(order){let request=idempotentPost("/orders/{id}/refund",{id:order.id}),left=refundable(order),failed=hasFailedRefund(
order)?order.refunds?.at(-1):void 0,way=failed||left===0?"":methodNotes[ownPayment(order)?.method??"stripe"];openDialog({title:t3("Refund {buyer}?",{buyer:order.buyer}),text:t3("{amount} is left to re\
fund. {way} A refund cannot be undone.",{amount:formatMoney(left),way}),fields:[{name:"amount",label:t3("Amount"),type:money2(Math.min(1,left),left),wide:!0},{name:"method",label:t3("How it goes back"),
type:methodsAfterFailure,wide:!0,when:()=>!!failed},{name:"restock",label:t3("The units"),type:restocking,wide:!0,hint:t3("Only once all of the order is refunded.")}],base:{amount:Math.min(left,failed?.
amount??left),method:"balance",restock:"default"},button:currentValue=>`${t3("Refund")} ${currentValue("amount")===void 0?"":formatMoney(currentValue("amount"))}`,danger:!0,request,async onConfirm({amount,
method,restock:restock2}){let{refunds=[]}=await request.send({...amount!==left&&{amount,paymentId:failed?.paymentId},method,restock:restock2==="default"?void 0:restock2==="yes"}),pending=refunds.some(
({status,createdAt})=>status==="pending"&&createdAt===refunds.at(-1)?.createdAt);toast(pending?t3("Refund started."):t3("Refund made."))}})}var overrideDispute=order=>openDialog({title:t3("Allow sendi\
ng in spite of the dispute?"),text:t3("You may then lose both the goods and the money."),button:t3("Allow sending"),danger:!0,onConfirm:()=>change("POST","/orders/{id}/override-dispute",{id:order.id}),
successText:t3("The order can be sent.")});function recordPayment(order){let request=idempotentPost("/orders/{id}/payments",{id:order.id}),amount=formatMoney(order.amount);openDialog({title:t3("Record\
 a payment of {amount}?",{amount}),text:t3("For money that you have taken yourself. The order becomes paid."),fields:[{name:"reference",label:t3("Your reference for the payment"),type:text(),wide:!0}],
button:t3("Record {amount}",{amount}),request,onConfirm:({reference})=>request.send({reference,amount:order.amount}),successText:t3("Payment recorded.")})}var cancel=order=>openDialog({title:t3("Cance\
l this order?"),text:t3("Its units go back on sale. No money has been taken."),button:t3("Cancel the order"),danger:!0,async onConfirm(){let{status}=await change("POST","/orders/{id}/cancel",{id:order.
id});toast(status==="cancelled"?t3("Order cancelled."):t3("The order is cancelled once Stripe confirms that it is unpaid."))}}),extend=order=>openDialog({title:t3("Give more time to pay"),fields:[{name:"\
payBy",label:t3("Pay by"),type:dateTime,wide:!0,hint:t3("Within 7 days")}],base:{payBy:new Date(Math.ceil((Math.max(now(),Date.parse(order.payBy??""))+EXTENSION_MS)/6e4)*6e4).toISOString()},button:t3(
"Extend"),onConfirm:values=>change("POST","/orders/{id}/extend",{id:order.id},values),successText:t3("Deadline extended.")}),fulfil=order=>openDialog({title:order.fulfilment?t3("Correct the shipment"):
t3("Mark as sent"),fields:[{name:"carrier",label:t3("Carrier"),type:text(),optional:!order.fulfilment?.carrier,wide:!0},{name:"tracking",label:t3("Tracking number"),type:text(),optional:!order.fulfilment?.
tracking,wide:!0}],base:order.fulfilment,button:order.fulfilment?t3("Save"):t3("Mark as sent"),onConfirm:values=>change("POST","/orders/{id}/fulfil",{id:order.id},values),successText:t3("Shipment save\
d.")}),archive=order=>openDialog({title:t3("Archive this order?"),text:t3("Your lists and exports then leave it out, unless you ask for archived orders. The buyer still sees it, and you can undo this."),
button:t3("Archive the order"),onConfirm:()=>change("POST","/orders/{id}/archive",{id:order.id}),successText:t3("Order archived.")}),unarchive=order=>openDialog({title:t3("Put this order back in your \
lists?"),button:t3("Unarchive the order"),onConfirm:()=>change("POST","/orders/{id}/unarchive",{id:order.id}),successText:t3("Order unarchived.")});function orderActions(order){let unpaid=order.status===
"pending_payment"&&!order.cancelRequestedAt,paid=order.status==="paid",held=isOnHold(order),closable=paid&&!order.refunds?.some(({status})=>status==="pending");return[[unpaid,t3("Cancel"),cancel,"dang\
er"],[unpaid,t3("Give more time"),extend],[unpaid,t3("Record a payment"),recordPayment],[refundable(order)>0||closable,t3("Refund"),refund],[held,t3("Override the dispute"),overrideDispute],[paid&&!held,
order.fulfilment?t3("Edit shipment"):t3("Fulfil"),fulfil,order.fulfilment?"":"primary"],[!paid&&order.status!=="pending_payment"&&!order.archived,t3("Archive"),archive],[!!order.archived,t3("Unarchive"),
unarchive]].map(([possible,name,act,look])=>possible&&html`<${ChangeButton} look=${look} onClick=${()=>act(order)}>${name}<//>`)}var outcomes={pending:[t3("Pending"),"warn"],succeeded:[t3("Succeeded"),"good"],failed:[t3("Failed"),"bad"],expired:[t3("Expired"),""],open:[t3("Open|dispute"),"warn"],dismissed:[t3("Dismissed"),"good"],
lost:[t3("Lost"),"bad"],won:[t3("Won"),"good"]},reasons={expired_or_canceled_card:t3("The card has expired or was cancelled."),lost_or_stolen_card:t3("The card was lost or stolen."),charge_disputed:t3(
"The payment is disputed."),charge_already_refunded:t3("It had been refunded already."),resource_missing:t3("It was paid under another Stripe key."),fraudulent:t3("The cardholder says it was not them."),
product_not_received:t3("The cardholder says that nothing came.")},explain=code=>code&&(reasons[code]??code),outcomeBadge=status=>badge(...outcomes[status]??[status]),columns2=[[t3("What"),({name,notes})=>html`${name}<p class="note">${notes.
filter(Boolean).join(" · ")}</p>`],[t3("Status"),({status})=>outcomeBadge(status)],[t3("When"),({createdAt})=>shortTime(createdAt)],[t3("Amount"),({amount})=>formatMoney(amount),"number"]];function paymentsTable({
payments=[],refunds=[],disputes=[]}){let rows=[...payments.map(payment=>({...payment,name:payment.surplus?t3("Surplus payment"):t3("Payment"),notes:[methods[payment.method],payment.reference,payment.test&&
t3("Test: no real money")]})),...refunds.map(refund2=>({...refund2,name:t3("Refund"),amount:-refund2.amount||0,notes:[refund2.external?t3("Made in Stripe's dashboard"):methods[refund2.method],explain(
refund2.failureReason)]})),...disputes.map(dispute=>({...dispute,name:dispute.topUpId?t3("Dispute of a top-up"):t3("Dispute"),amount:-dispute.amount,notes:[explain(dispute.reason),dispute.overridden&&
t3("Overridden")]}))];return rows.sort((a3,b)=>Date.parse(a3.createdAt)-Date.parse(b.createdAt)),rows.length?table(columns2,rows):empty(t3("No money has moved."))}var REFRESH_MS2=4e3,reasons2={sold_out:t3("The sale had sold out."),insufficient_stock:t3("Too few units were left."),limit_reached:t3("The buyer had reached the limit."),ended:t3("The sale had ended.")},
lines=parts=>parts.some(Boolean)&&parts.filter(Boolean).map(part=>html`<p>${part}</p>`);function buyer({buyer:buyer2,contact:contact2={},shipTo:shipTo2={},hasDetails,fulfilment}){let town=[shipTo2.city,
shipTo2.state,shipTo2.postalCode].filter(Boolean).join(" "),contactLines=lines([contact2.name,contact2.email,contact2.phone]),address=lines([shipTo2.name,shipTo2.line1,shipTo2.line2,town,shipTo2.country]),
absent=hasDetails&&!contactLines&&!address?t3("Erased"):t3("Not given");return facts([[t3("Account"),buyerLink(buyer2)],[t3("Contact"),contactLines||absent],[t3("Ship to"),address||absent],[t3("Sent|w\
hen"),fulfilment&&lines([formatInZone(fulfilment.fulfilledAt),fulfilment.carrier,fulfilment.tracking])]])}function warnings(order){return[isOnHold(order)&&t3("The money for this order is disputed, so \
it cannot be sent until the dispute is won or the owner overrides it. Answer disputes in Stripe's dashboard."),hasFailedRefund(order)&&t3("A refund has failed, and is not sent again. Press Refund to r\
epay it another way.")].map(text2=>text2&&html`<p class="notice bad">${text2}</p>`)}var view=order=>html`${warnings(order)}
  <div class="columns">
    <${Card} title=${t3("Summary")}>
      ${facts([[t3("Amount"),html`<strong>${formatMoney(order.amount)}</strong>`],[t3("Sale"),link(url`#/sales/${order.saleId}`,saleName(order))],[t3("Quantity"),formatCount(order.quantity)],[t3("SKU"),
html`<code>${order.sku}</code>`],[t3("Placed"),formatInZone(order.createdAt,{second:"2-digit"})],[t3("Pay by"),order.status==="pending_payment"&&order.payBy&&formatInZone(order.payBy)],[t3("Rejected b\
ecause"),order.reason&&(reasons2[order.reason]??order.reason)],[t3("Id|order"),html`<${Copyable} text=${order.id} />`]])}
    <//>
    <${Card} title=${t3("Buyer")}
      actions=${html`<${ChangeButton} look="small" href=${url`#/orders/${order.id}/edit`}>${t3("Edit details")}<//>`}>
      ${buyer(order)}
    <//>
  </div>
  <${Card} title=${t3("Payments and refunds")}>${paymentsTable(order)}<//>
  ${Object.keys(order.metadata).length>0&&html`<${Card} title=${t3("Metadata")}>${facts(Object.entries(order.metadata))}<//>`}`;function OrderPage({id}){let poll=useLive(()=>read("/orders/{id}",{id}),
[id],REFRESH_MS2);return html`<${Page} title=${t3("Order {id}",{id:shortId(id)})} back=${["#/orders",t3("Orders")]}
    badges=${poll.data&&statusBadges(poll.data)} actions=${poll.data&&orderActions(poll.data)}>
    ${loaded(poll,view)}
  <//>`}var usePaymentSettings=()=>usePoll(()=>get("/api/payment-settings"),[]);var needsPass=sale=>sale.challenge!=="none"||sale.admission==="queue";var HOUR_MS=36e5,targetFields=[{name:"what",label:t3("What to block"),type:oneOf({buyer:t3("A buyer"),cidr:t3("A network")}),wide:!0},{name:"buyer",label:t3("Buyer's id"),type:text(255),wide:!0,when:draftOf=>draftOf(
"what")==="buyer"},{name:"cidr",label:t3("Address or range"),type:text(),wide:!0,hint:t3("Such as 203.0.113.7 or 203.0.113.0/24. Many people may share one."),when:draftOf=>draftOf("what")==="cidr"}],durations={
1:t3("An hour"),24:t3("A day"),168:t3("A week"),ever:t3("Until I lift it")},nameOf=target=>target.buyer??target.cidr??"",targetCell=target=>target.buyer?buyerLink(target.buyer):html`<code>${target.cidr}</code>`,
block=target=>openDialog({title:target?t3("Block {target}?",{target:nameOf(target)}):t3("Add a block"),text:t3("A block stops new purchases in every sale. Orders already placed stay."),fields:[...target?
[]:targetFields,{name:"hours",label:t3("For how long"),type:oneOf(durations),wide:!0},{name:"reason",label:t3("Reason"),type:text(),optional:!0,wide:!0}],base:{what:"buyer",hours:"24"},button:t3("Bloc\
k"),danger:!0,onConfirm({hours,reason,...typed}){let{buyer:buyer2,cidr}=target??typed;return change("POST","/blocks",{},{buyer:buyer2,cidr,reason,expiresAt:hours==="ever"?void 0:new Date(now()+hours*HOUR_MS).
toISOString()})},successText:t3("Blocked.")}),lift=entry=>openDialog({title:t3("Lift the block on {target}?",{target:nameOf(entry)}),button:t3("Lift the block"),onConfirm:()=>change("DELETE","/blocks/\
{id}",{id:entry.id}),successText:t3("Block lifted.")}),blockColumns=[[t3("Buyer or network"),targetCell],[t3("Reason"),entry=>[entry.reason||"—"," ",entry.saleId&&link(url`#/sales/${entry.saleId}`,t3(
"(automatic)"))]],[t3("Since"),entry=>shortTime(entry.createdAt)],[t3("Until"),entry=>entry.expiresAt?shortTime(entry.expiresAt):t3("No end")],[t3("Actions"),entry=>html`<${ChangeButton} look="small" onClick=${()=>lift(
entry)}>${t3("Lift")}<//>`,"actions"]],signals={request_rate:t3("Request rate"),failed_challenges:t3("Failed challenges"),solve_time:t3("Time to solve a challenge"),accounts:t3("Accounts on one networ\
k"),unusual_accounts:t3("Unusual accounts on one network")},describeReason=({signal,value,typical,detail})=>language.tag==="en"?detail:t3("{signal}: {value} (typically {typical})",{signal:signals[signal],
value,typical}),suspectColumns=[[t3("Buyer or network"),suspect=>[targetCell(suspect),suspect.address&&html`<p class="note">${suspect.address}</p>`]],[t3("Why"),suspect=>suspect.reasons.map(reason=>html`<p>${describeReason(
reason)}</p>`)],[t3("Score"),suspect=>badge(suspect.score.toFixed(1)+(suspect.strong?t3(", strong"):""),suspect.strong?"bad":"warn")],[t3("Actions"),suspect=>suspect.blocked?badge(t3("Blocked")):html`<${ChangeButton} look="small" onClick=${()=>block(
suspect)}>${t3("Block")}<//>`,"actions"]],overflowNotice=({full})=>full&&html`<p class="notice warn">${t3("This sale has more entrants than are tracked.")}</p>`,Suspects=({id})=>html`<${List} route="/sales/{id}/suspects" params=${{
id}} columns=${suspectColumns} notice=${overflowNotice}
  emptyText=${t3("Nobody stands out from the crowd.")} />`;function BlocksPage(){let{filters,set}=useFilters(),sales=useLive(async()=>(await recentSales()).filter(needsPass),[]);function suspects(withPasses2){
let id=filters.sale??withPasses2[0]?.id;return id?html`<div class="filters">
        <${Select} label=${t3("Sale")} value=${id} names=${withPasses2.map(sale=>[sale.id,saleName(sale)])}
          choose=${sale=>set({sale})} />
      </div>
      <${Suspects} id=${id} />`:empty(t3("Suspects appear for sales that have a challenge or a line."))}return html`<${Page} title=${t3("Blocks")}
    actions=${html`<${ChangeButton} look="primary" onClick=${()=>block()}>${t3("Add a block")}<//>`}>
    <${Card} title=${t3("In force")}>
      <${List} route="/blocks" columns=${blockColumns} emptyText=${t3("Nobody is blocked.")} />
    <//>
    <${Card} title=${t3("Suspects")} about=${t3("Entrants who behave unlike the rest. It is a hint, not proof.")}>
      ${loaded(sales,suspects)}
    <//>
  <//>`}var REFRESH_MS3=5e3,buyerColumns=[[t3("Buyer"),order=>buyerLink(order.buyer)],[t3("Name|person"),order=>order.contact?.name??order.shipTo?.name??"—"],[t3("Last order"),order=>shortTime(order.createdAt),
"number"]];function recentBuyers({items}){let latest=items.filter(order=>order===items.find(({buyer:buyer2})=>buyer2===order.buyer));return latest.length?table(buyerColumns,latest):empty(t3("Nobody ha\
s ordered yet."))}function topUpBadges({refunds=[],disputes=[],status,test}){return html`<span class="row tight">
    ${outcomeBadge(status)}
    ${refunds.some(refund2=>refund2.status!=="failed")&&badge(t3("Refunded"),"info")}
    ${disputes.some(dispute=>dispute.status==="open")&&badge(t3("Disputed"),"bad")}
    ${disputes.some(dispute=>dispute.status==="lost")&&badge(t3("Dispute lost"),"bad")}
    ${test&&badge(t3("Test payment"),"warn")}
  </span>`}var topUpColumns=[[t3("When"),topUp=>shortTime(topUp.createdAt)],[t3("Status"),topUpBadges],[t3("Amount"),topUp=>formatMoney(topUp.amount),"number"],[t3("Owed"),topUp=>topUp.owed?formatMoney(
topUp.owed):"—","number"]];function Owing(){let topUpsAreOn=usePaymentSettings().data?.topUps,someAreOwed=useLive(()=>read("/top-ups",{owing:!0,limit:1}),[]).data?.items[0]!==void 0;return!topUpsAreOn&&
!someAreOwed?null:html`<${Card} title=${t3("Money owed")}
    about=${t3("Top-ups that were spent, and then refunded or disputed.")}>
    <${List} route="/top-ups" params=${{owing:!0}} emptyText=${t3("Nobody owes anything.")}
      columns=${[[t3("Buyer"),topUp=>buyerLink(topUp.buyer)],...topUpColumns]} />
  <//>`}function TopUps({buyer:buyer2}){return useLive(()=>read("/top-ups",{buyer:buyer2,limit:1}),[buyer2]).data?.items[0]!==void 0&&html`<${Card} title=${t3("Top-ups")}><${List} route="/top-ups" params=${{
buyer:buyer2}} columns=${topUpColumns} emptyText="" /><//>`}function AccountsPage(){let orders=useLive(()=>read("/orders",{limit:25}),[]),open=buyer2=>buyer2&&navigate(url`#/accounts/${buyer2}`);return html`<${Page} title=${t3(
"Accounts")}>
    <${Card} title=${t3("Find an account")}
      about=${t3("Every buyer has one. Letter case matters in an id.")}>
      <${SearchBox} label=${t3("Buyer's id")} button=${t3("Open|button")} find=${open} />
    <//>
    <${Owing} />
    <${Card} title=${t3("Recent buyers")}>${loaded(orders,recentBuyers)}<//>
  <//>`}var kinds={credit:t3("Credit"),payment:t3("Payment"),refund:t3("Refund"),top_up:t3("Top-up"),top_up_taken_back:t3("Top-up taken back"),top_up_restored:t3("Top-up restored")},entryColumns=[[t3(
"Entry"),entry=>html`${kinds[entry.kind]} ${entry.test&&badge(t3("Test payment"),"warn")}`],[t3("Order"),entry=>entry.orderId?orderLink(entry.orderId):"—"],[t3("When"),entry=>shortTime(entry.createdAt)],
[t3("Amount"),entry=>(entry.amount>0?"+":"")+formatMoney(entry.amount),"number"],[t3("Balance"),entry=>formatMoney(entry.balance),"number"]];function credit(buyer2){let request=idempotentPost("/accoun\
ts/{buyer}/credits",{buyer:buyer2});openDialog({title:t3("Add credit for {buyer}?",{buyer:buyer2}),text:t3("They can spend it at once. A credit cannot be taken back."),fields:[{name:"amount",label:t3(
"Amount"),type:money2(1),wide:!0}],button:currentValue=>currentValue("amount")?t3("Add {amount}",{amount:formatMoney(currentValue("amount"))}):t3("Add|credit"),request,onConfirm:request.send,successText:t3(
"Credit added.")})}var erase=buyer2=>openDialog({title:t3("Erase the details of {buyer}?",{buyer:buyer2}),text:t3("Contacts and addresses go from all their orders, sent or not. Orders and amounts stay\
. This cannot be undone."),button:t3("Erase the details"),danger:!0,onConfirm:()=>change("POST","/accounts/{buyer}/erase",{buyer:buyer2}),successText:t3("Details erased.")});function AccountPage({id}){
let account=useLive(()=>read("/accounts/{buyer}",{buyer:id}),[id],REFRESH_MS3),actions=html`
    <${ChangeButton} look="danger" onClick=${()=>erase(id)}>${t3("Erase details")}<//>
    <${ChangeButton} onClick=${()=>block({buyer:id})}>${t3("Block")}<//>
    <${ChangeButton} look="primary" onClick=${()=>credit(id)}>${t3("Add credit")}<//>`;return html`<${Page} title=${id} back=${["#/accounts",t3("Accounts")]} actions=${account.data&&actions}>
    ${loaded(account,({balance,owed})=>html`
        ${facts([[t3("Balance"),formatMoney(balance)],[t3("Owed to you"),owed&&formatMoney(owed)]],"figures")}
        <${Card} title=${t3("Entries")}>
          <${List} route="/accounts/{buyer}/entries" params=${{buyer:id}} columns=${entryColumns} emptyText=${t3("No money has moved in this account.")} />
        <//>
        <${TopUps} buyer=${id} />
        <${LatestOrders} query=${{buyer:id}} />`)}
  <//>`}var ORDERS_READ=200,MAX_POINTS=2e3;async function readPast(sale){let{items,nextCursor}=await read("/orders",{sale:sale.id,limit:ORDERS_READ}),live=items.filter(({status})=>status==="paid"||status==="p\
ending_payment");live.sort((a3,b)=>Date.parse(a3.createdAt)-Date.parse(b.createdAt));let units=nextCursor?Math.max(0,unitsTaken(sale)-live.reduce((sum,order)=>sum+order.quantity,0)):0,points=[{at:live[0]?
Date.parse(live[0].createdAt):now(),units}];for(let order of live)units+=order.quantity,points.push({at:Date.parse(order.createdAt),units});return points}function useHistory(sale){let past=usePoll(()=>readPast(
sale),[sale.id]),seen=_2({sale,points:[]}).current;return past.data?seen.sale!==sale&&unitsTaken(sale)!==(seen.points.at(-1)??past.data.at(-1))?.units&&(seen.points=[...seen.points.slice(-MAX_POINTS),
{at:now(),units:unitsTaken(sale)}]):seen.sale=sale,{...past,data:past.data&&[...past.data,...seen.points]}}var MIN_SPAN_MS=3e4,DAY_MS=864e5,TABLE_ROWS=10,SIDE=100;function roundUp(units){let step=2*10**Math.max(0,Math.ceil(Math.log10(units))-1);return Math.max(1,Math.ceil(units/step))*step}function Chart({
sale}){let now2=useNow();return loaded(useHistory(sale),points=>plot(sale,points,now2))}function plot(sale,points,now2){let[first={at:now2,units:0}]=points,last=points.at(-1)??first,end2=isRunning(sale)?
Math.max(now2,last.at):last.at,span=Math.max(MIN_SPAN_MS,(end2-first.at)*1.05),start2=end2-span,top=roundUp(Math.max(...points.map(({units:units2})=>units2))),y3=units2=>(SIDE*(1-units2/top)).toFixed(
2),steps=points.map(({at,units:units2})=>`H${(SIDE*(at-start2)/span).toFixed(2)}V${y3(units2)}`),line=`M0 ${y3(first.units)}${steps.join("")}H${SIDE}`,parts=span<DAY_MS?{month:void 0,day:void 0,second:"\
2-digit"}:{},time=at=>formatInZone(at,{year:void 0,timeZoneName:void 0,...parts}),units=html`<strong>${formatCount(unitsTaken(sale))}</strong>`,trend=t3("Units taken went from {first} at {start} to {l\
ast} at {end}.",{first:first.units,start:time(start2),last:last.units,end:time(end2)}),rows=Array.from({length:TABLE_ROWS+1},(_3,i3)=>end2-span*i3/TABLE_ROWS);return html`<figure class="chart">
    <figcaption>${tMarkup("{units} of {count} units taken",{units,count:sale.stock})}</figcaption>
    <div class="plot" role="img" aria-label=${trend}>
      <div class="y">${[top,top/2,0].map(tick=>html`<span>${formatCount(tick)}</span>`)}</div>
      <svg viewBox=${`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d=${[0,SIDE/2,SIDE].map(level=>`M0 ${level}H${SIDE}`).join("")} />
        <path class="area" d=${`${line}V${SIDE}H0Z`} />
        <path class="line" d=${line} />
        <path class="dot" d=${`M${SIDE} ${y3(last.units)}h0`} />
      </svg>
      <div class="x">${[start2,start2+span/2,end2].map(at=>html`<span>${time(at)}</span>`)}</div>
    </div>
    <details>
      <summary>${t3("Show as a table")}</summary>
      ${table([[t3("Time"),time],[t3("Units taken"),at=>formatCount((points.findLast(point=>point.at<=at)??first).units),"number"]],rows)}
    </details>
  </figure>`}var saleColumns=[[t3("Sale"),sale=>link(url`#/sales/${sale.id}`,saleName(sale))],[t3("Status"),phaseBadge],[t3("Taken"),stockMeter],[t3("Starts"),sale=>shortTime(sale.startsAt)],[t3("Ends"),sale=>shortTime(
sale.endsAt)],[t3("Price"),sale=>formatMoney(sale.price),"number"]],NewSaleButton=()=>html`<${ChangeButton} look="primary" href="#/sales/-/new">${t3("Create a sale")}<//>`,SalesPage=()=>html`<${Page} title=${t3(
"Sales")} actions=${html`<${NewSaleButton} />`}>
  <div class="card">
    <${List} route="/sales" columns=${saleColumns} emptyText=${t3("There are no sales yet. Create the first one.")} />
  </div>
<//>`;function outcome({failures:failures2,repairs}){return failures2.length?badge(t3("Incomplete"),"bad"):repairs?badge(t3("Repaired"),"warn"):badge(t3("All in order"),"good")}var describeRepairs=({holds,rebuilds,
resent,settings:settings2})=>t3("holds restored: {holds}, rebuilds: {rebuilds}, orders queued again: {resent}, settings updated: {settings}",{holds,rebuilds,resent,settings:settings2}),columns3=[[t3("\
Ran"),report=>shortTime(report.startedAt)],[t3("Result"),report=>[outcome(report),report.overdue&&html`<p class="note">${t3("A timer did not fire, so work was overdue.")}</p>`,report.repaired.map(one=>html`<p class="note">${link(
url`#/sales/${one.saleId}`,one.saleId)}: ${describeRepairs(one)}</p>`),problemList(report.failures)]],[t3("Sales checked"),report=>formatCount(report.sales),"number"],[t3("Repairs"),report=>formatCount(
report.repairs),"number"]],Reports=({latest})=>html`<${List} route="/reconcile" columns=${columns3} latest=${latest} emptyText=${t3("Reconcile has not run yet.")} />`,audit=onPage=>allPages("GET","/au\
dit",{},onPage),reindex=onPage=>allPages("POST","/reindex",{},onPage),reconcile=onPage=>allPages("POST","/reconcile",{},onPage);function Job({title,about,button,readOnly,run,describe:describe2,children}){
let task=useTask(),[pages2,setPages]=s2([]),start2=()=>task.run(()=>(setPages([]),run(setPages))),problems=pages2.flatMap(page=>page.problems??page.failures??[]),finished=!task.busy&&!task.problem,action=html`<${readOnly?
Button:ChangeButton} busy=${task.busy} onClick=${start2}>${button}<//>`;return html`<${Card} title=${title} about=${about} actions=${action}>
    <div role="status">
      ${pages2.length>0&&html`<p class=${`notice ${finished&&!problems.length?"good":""}`}>${finished?t3("Done."):t3("So far:")} ${describe2(pages2)}</p>`}
    </div>
    ${problemList(problems)}
    <${Failure} problem=${task.problem} />
    ${children}
  <//>`}function describeAudit(pages2){let[orders,accounts]=[total(pages2,"orders"),total(pages2,"accounts")].map(formatCount),problems=pages2.flatMap(page=>page.problems).length;return t3("Orders: {o\
rders}. Accounts: {accounts}. Problems: {problems}.",{orders,accounts,problems})}function describeReconcile(pages2){let[sales,repairs]=[total(pages2,"sales"),total(pages2,"repairs")].map(formatCount);
return t3("Sales checked: {sales}. Repairs: {repairs}.",{sales,repairs})}function describeReindex(pages2){let last=pages2.at(-1);return last?.index?t3("Products indexed: {count}.",{count:last.indexed}):
t3("There is no index: with no OpenSearch, search reads the catalogue itself.")}var UpkeepPage=()=>html`<${Page} title=${t3("Upkeep")}>
  <${Job} readOnly run=${audit} describe=${describeAudit} title=${t3("Money audit")} button=${t3("Audit the money")}
    about=${t3("Checks every payment, refund and balance. It changes nothing.")} />
  <${Job} run=${reindex} describe=${describeReindex} title=${t3("Search index")} button=${t3("Rebuild the index")}
    about=${t3("For a shop with OpenSearch. Search goes on meanwhile.")} />
  <${Job} run=${reconcile} describe=${describeReconcile} title=${t3("Reconcile")} button=${t3("Reconcile now")}
    about=${t3("Repairs the gate from the ledger, and closes overdue orders. It also runs on a schedule.")}>
    <${Reports} />
  <//>
<//>`;var REFRESH_MS4=5e3;function OverviewPage(){let figures=useLive(()=>read("/overview",{timeZone:zone()}),[zone()],REFRESH_MS4),sales=useLive(recentSales,[],3*REFRESH_MS4);return html`<${Page} title=${t3(
"Overview")} actions=${html`<${NewSaleButton} />`}>
    ${loaded(figures,({revenue,ordersToday,pendingPayment,unitsSold,openSales})=>facts([[t3("Net revenue"),formatMoney(revenue)],[t3("Orders today"),formatCount(ordersToday)],[t3("Awaiting payment"),formatCount(
pendingPayment)],[t3("Units sold"),formatCount(unitsSold)],[t3("Open sales"),formatCount(openSales)]],"figures"))}
    <${Card} title=${t3("Running now")}>${loaded(sales,all=>html`<${Running} sales=${all} />`)}<//>
    <${LatestOrders} />
    <${Card} title=${t3("Reconcile reports")} actions=${link("#/upkeep",t3("All reports"))}>
      <${Reports} latest=${3} />
    <//>
  <//>`}function Running({sales}){let[chosen,choose]=s2(""),running=sales.filter(sale2=>isRunning(sale2)||sale2.id===chosen),[busiest]=running.toSorted((a3,b)=>unitsTaken(b)-unitsTaken(a3)),sale=running.
find(({id})=>id===chosen)??busiest;if(!sale){let[next]=sales.filter(({phase})=>phase==="upcoming").sort((a3,b)=>Date.parse(a3.startsAt)-Date.parse(b.startsAt));return empty(next?t3("No sale is running\
. {sale} starts on {time}.",{sale:next.name,time:formatInZone(next.startsAt)}):t3("No sale is running. Create one, and watch it here."))}return sale.id!==chosen&&choose(sale.id),html`<${LiveSale} id=${sale.
id}>
    ${running.length>1&&html`<${Select} label=${t3("Sale")} value=${sale.id} choose=${choose} names=${running.map(other=>[other.id,saleName(other)])} />`}
  <//>`}function LiveSale({id,children}){let poll=useSale(id);return html`
    <div class="row between">
      <div class="row">${poll.data&&[link(url`#/sales/${id}`,saleName(poll.data)),phaseBadge(poll.data)]}</div>
      <div class="inline">${children}</div>
    </div>
    ${loaded(poll,sale=>html`<${Chart} key=${id} sale=${sale} />`)}`}var back=["#/products",t3("Products")],fields=[{name:"name",label:t3("Name"),type:text(),wide:!0},{name:"sku",label:t3("SKU"),type:text(100),hint:t3("It cannot change later.")},{name:"price",label:t3(
"Usual price"),type:money2(),hint:t3("With tax")},{name:"description",label:t3("Description"),type:text(1e4,"textarea"),optional:!0,wide:!0},{name:"imageUrl",label:t3("Picture address"),type:webAddress,
optional:!0,wide:!0},{name:"listed",label:t3("Show in the storefront's catalogue"),type:checkbox}],columns4=[[t3("Product"),product=>html`<span class="product">
      ${product.imageUrl?html`<img src=${product.imageUrl} alt="" loading="lazy" />`:html`<span class="no-picture" />`}
      ${link(url`#/products/${product.sku}`,product.name)}
    </span>`],[t3("SKU"),product=>html`<code>${product.sku}</code>`],[t3("Status"),product=>product.listed?badge(t3("Listed"),"good"):badge(t3("Unlisted|product"))],[t3("Usual price"),product=>formatMoney(
product.price),"number"]];function ProductsPage(){let{filters,set}=useFilters(),emptyText=filters.q?t3("No product matches. Try other words."):t3("There are no products yet. Add one, and then put it o\
n sale.");return html`<${Page} title=${back[1]} actions=${html`<${ChangeButton} look="primary" href="#/products/-/new">${t3("Add a product")}<//>`}>
    <div class="card">
      <${SearchBox} label=${t3("Search products")} button=${t3("Search")} value=${filters.q} find=${q=>set({q})} />
      <${List} route="/products" params=${{q:filters.q}} columns=${columns4} emptyText=${emptyText} />
    </div>
  <//>`}function NewProductPage(){let key=A2(newKey,[]),form=useForm(fields,{listed:!0}),submit=useSubmit(form,async({values})=>{let product=await change("POST","/products",{},values,key);toast(t3("Pr\
oduct added.")),navigate(url`#/products/${product.sku}`,{replace:!0})});return html`<${Page} narrow title=${t3("New product")} back=${back}>
    <form class="stack" ...${submit.attributes}>
      <div class="card"><${Fields} form=${form} fields=${fields} /></div>
      <${FormFooter} submit=${submit} label=${t3("Add the product")} back=${back[0]} />
    </form>
  <//>`}var remove=product=>openDialog({title:t3("Delete {product}?",{product:product.name}),text:t3("Its past sales and orders stay. This cannot be undone."),button:t3("Delete the product"),danger:!0,
onConfirm:()=>change("DELETE","/products/{sku}",{sku:product.sku}).then(()=>navigate("#/products")),successText:t3("Product deleted.")});function ProductPage({id}){let reload=()=>read("/products/{sku}",
{sku:id}),poll=usePoll(reload,[id]),actions=poll.data&&html`<${ChangeButton} look="danger" onClick=${()=>poll.data&&remove(poll.data)}>${t3("Delete")}<//>
      <${ChangeButton} href=${url`#/sales/-/new?sku=${id}`}>${t3("Put on sale")}<//>`;return html`<${Page} narrow title=${poll.data?.name??t3("Product")} back=${back} actions=${actions}>
    ${loaded(poll,product=>html`<${ProductEditor} product=${product} reload=${reload} />`)}
  <//>`}var editable=fields.map(field=>({...field,locked:field.name==="sku"}));function ProductEditor({product,reload}){let{form,submit,conflict}=useEdit({fields:editable,record:product,reload,save:(changes,{
version})=>change("PATCH","/products/{sku}",{sku:product.sku},{...changes,version}),done:"#/products"});return html`<form class="stack" ...${submit.attributes}>
    <div class="card"><${Fields} form=${form} fields=${editable} /></div>
    <${FormFooter} submit=${submit} label=${t3("Save")} back=${back[0]}>${conflict}<//>
  </form>`}function LanguageSwitch({look}){let others=languages.filter(other=>other!==language);if(others.length===0)return null;if(others.length===1){let[{tag,name}]=others;return html`<button type="button" class=${look} lang=${tag} onClick=${()=>setLanguage(
tag)}>${name}</button>`}return html`<select class="languages" aria-label=${t3("Language")} value=${language.tag} onChange=${withValue(setLanguage)}>
    ${languages.map(({tag,name})=>html`<option value=${tag} lang=${tag}>${name}</option>`)}
  </select>`}var notices={read:t3("Your token is read-only: you can look, but not change anything."),support:t3("Your role is support: you can look at everything, and correct, extend, cancel and refund orders, and\
 block buyers."),warehouse:t3("Your role is warehouse: you can list, export and fulfil orders.")};function RoleNotice({session}){let sentences2=session.roles.flatMap(role=>notices[role]??[]);return sentences2.
length===0?null:(session.readOnly||sentences2.push(t3("Anything else is refused.")),html`<p class="notice info">${sentences2.join(" ")}</p>`)}var sections=[["",t3("Overview"),"M3 16h14M5 13V9m5 4V4m5 9V7"],["sales",t3("Sales"),"M11 2 4 11h5l-1 7 8-10h-5z"],["orders",t3("Orders"),"M5 2h10v16l-2.5-1.5L10 18l-2.5-1.5L5 18zM8 7h4m-4 4h4"],["pro\
ducts",t3("Products"),"m10 2 7 4v8l-7 4-7-4V6zM3 6l7 4 7-4m-7 4v8"],["accounts",t3("Accounts"),"M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M4 17c0-7 12-7 12 0"],["blocks",t3("Blocks"),"M10 3a7 7 0 1 0 0 14 7 7 \
0 0 0 0-14M5 5l10 10"],["webhooks",t3("Webhooks"),"M18 3 2 9l6 3 3 6zM8 12l10-9"],["upkeep",t3("Upkeep"),"M2 10h4l2-6 4 12 2-6h4"]],Brand=()=>html`<p class="brand">
  <img src=${config.logoUrl||new URL("../lib/icon.svg",import.meta.url)} alt="" />
  <span>${config.name}<small>${t3("Console")}</small></span>
</p>`,TestModeNotice=()=>usePaymentSettings().data?.testMode&&html`<p class="notice warn">
    ${t3("Stripe is in test mode: card payments and top-ups move no real money. Set a live key before a real sale.")}
  </p>`,Shell=({section,session,children})=>html`<div class="shell">
  <header>
    <${Button} look="skip" onClick=${()=>document.querySelector("h1")?.focus()}>${t3("Skip to the page")}<//>
    <${Brand} />
    <nav aria-label=${t3("Sections")}>
      ${sections.map(([route,name,icon])=>html`<a href=${`#/${route}`} aria-current=${route===section?"page":void 0}>
          <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${icon} /></svg>${name}
        </a>`)}
    </nav>
  </header>
  <main>
    <${TestModeNotice} />
    <${RoleNotice} session=${session} />
    ${children}
  </main>
  <footer>
    <${ZonePicker} label=${t3("Show times in")} />
    <p class="note">${t3("Signed in as {admin}",{admin:session.subject})}</p>
    <div class="row">
      <${LanguageSwitch} look="button small" />
      <${Button} look="small" onClick=${signOut}>${t3("Sign out")}<//>
    </div>
  </footer>
</div>`;var submitToken=withFormValues(({token})=>signInWith(token.replace(/^\s*Bearer\s|^.*#token=/i,"").replace(/\s/g,"")));function SignInPage(){let failure2=useSignInFailure();return useTitle(t3("Sign in")),
html`<main class="sign-in">
    <div class="row between"><${Brand} /><${LanguageSwitch} look="button small" /></div>
    <form class="card" onSubmit=${submitToken}>
      <h1>${t3("Sign in")}</h1>
      ${failure2&&html`<p class="notice bad" role="alert">${failure2}</p>`}
      ${config.signInUrl&&html`<${Button} look="primary" onClick=${signIn}>${t3("Sign in with your account")}<//>`}
      <div class="field">
        <label class="label" for="token">${t3("Admin token")}</label>
        <input id="token" name="token" type="password" autocomplete="off" required aria-describedby="token-note" />
        <span id="token-note" class="note">${tMarkup("To get one, run {command}",{command:html`<code>seckill token --admin NAME</code>`})}</span>
      </div>
      <${Button} type="submit" look=${config.signInUrl?"":"primary"}>${t3("Sign in with the token")}<//>
    </form>
  </main>`}var add=()=>openDialog({title:t3("Add a webhook"),text:t3("It gets every event from now on, with buyers' contacts and addresses."),fields:[{name:"url",label:t3("Address"),type:webAddress,wide:!0}],button:t3(
"Add the webhook"),async onConfirm(values,key){let{secret}=await change("POST","/webhooks",{},values,key);openDialog({title:t3("Copy the signing secret"),text:html`<p>${t3("Your receiver checks signat\
ures with it. It is not shown again.")}</p>
          <${Copyable} text=${secret} />`,button:t3("I have saved it")})}}),statusBadge=webhook=>webhook.disabledAt?badge(t3("Turned off"),"bad"):badge(t3("On"),"good"),columns5=[[t3("Address"),webhook=>link(
url`#/webhooks/${webhook.id}`,webhook.url)],[t3("Status"),statusBadge],[t3("Added"),webhook=>shortTime(webhook.createdAt),"number"]],WebhooksPage=()=>html`<${Page} title=${t3("Webhooks")}
  actions=${html`<${ChangeButton} look="primary" onClick=${add}>${t3("Add a webhook")}<//>`}>
  <div class="card">
    <${List} route="/webhooks" columns=${columns5}
      emptyText=${t3("There are no webhooks. Add one to tell your own systems of orders and sales.")} />
  </div>
<//>`,statuses2={pending:t3("Pending|delivery"),delivered:t3("Delivered"),failed:t3("Failed")},tones2={pending:"warn",delivered:"good",failed:"bad"},remove2=webhook=>openDialog({title:t3("Delete this \
webhook?"),text:t3("{url} gets no more events, not even pending ones.",{url:webhook.url}),button:t3("Delete the webhook"),danger:!0,onConfirm:()=>change("DELETE","/webhooks/{id}",{id:webhook.id}).then(
()=>navigate("#/webhooks")),successText:t3("Webhook deleted.")}),enable=webhook=>openDialog({title:t3("Turn this webhook on?"),text:t3("The events that have waited are sent now. Another 410 turns it o\
ff again."),button:t3("Turn it on"),onConfirm:()=>change("POST","/webhooks/{id}/enable",{id:webhook.id}),successText:t3("Webhook turned on.")}),disabledNotice=webhook=>webhook.disabledAt&&html`<div class="notice bad row between">
    <div>
      <p>${t3("The receiver answered 410 Gone, so nothing is sent to it. Each event waits for 30 days.")}</p>
      <p>${t3("Turned off:")} ${shortTime(webhook.disabledAt)}</p>
    </div>
    <${ChangeButton} look="primary" onClick=${()=>enable(webhook)}>${t3("Turn on again")}<//>
  </div>`,replayFailed=id=>openDialog({title:t3("Send all failed events again?"),text:t3("Each keeps its id, and is retried for another day."),button:t3("Send them again"),async onConfirm(){let count2=total(
await allPages("POST","/webhooks/{id}/replay",{id}),"replayed");toast(t3("Events queued again: {count}.",{count:count2}))}}),replay=(id,delivery)=>openDialog({title:t3("Send {event} again?",{event:delivery.
type}),text:t3("It keeps its id, so the receiver can tell that it is a repeat."),button:t3("Send it again"),onConfirm:()=>change("POST","/webhooks/{id}/deliveries/{event}/replay",{id,event:delivery.id}),
successText:t3("Event queued again.")}),deliveryColumns=({id,disabledAt})=>[[t3("Event"),delivery=>html`<code>${delivery.type}</code><p class="note">${delivery.id}</p>`],[t3("Status"),({status})=>badge(
statuses2[status],tones2[status])],[t3("Last result"),({lastResult,nextAttemptAt})=>[lastResult??"—",nextAttemptAt&&!disabledAt&&html`<p class="note">${t3("Next try:")} ${shortTime(nextAttemptAt)}</p>`]],
[t3("Happened"),delivery=>shortTime(delivery.createdAt)],[t3("Tries"),delivery=>delivery.attempts,"number"],[t3("Actions"),delivery=>html`<${ChangeButton} look="small" onClick=${()=>replay(id,delivery)}>${t3(
"Resend")}<//>`,"actions"]];function WebhookPage({id}){let{filters,set}=useFilters(),poll=useLive(()=>read("/webhooks/{id}",{id}),[id]),actions=html`
    <${ChangeButton} look="danger" onClick=${()=>poll.data&&remove2(poll.data)}>${t3("Delete")}<//>
    <${ChangeButton} onClick=${()=>replayFailed(id)}>${t3("Resend all that failed")}<//>`;return html`<${Page} title=${poll.data?.url??t3("Webhook")} back=${["#/webhooks",t3("Webhooks")]} actions=${poll.
data&&actions}
    badges=${poll.data&&statusBadge(poll.data)}>
    ${poll.data&&disabledNotice(poll.data)}
    ${loaded(poll,webhook=>html`<${Card} title=${t3("Deliveries")}>
        <div class="filters">
          <${Select} label=${t3("Status")} value=${filters.status} names=${[["",t3("All")],...Object.entries(statuses2)]}
            choose=${status=>set({status})} />
        </div>
        <${List} route="/webhooks/{id}/deliveries" params=${{id,status:filters.status}} columns=${deliveryColumns(webhook)}
          emptyText=${t3("There are no such deliveries.")} />
      <//>`)}
  <//>`}var columns6=[[t3("Product"),product=>link(url`#/sales/-/new?sku=${product.sku}`,product.name)],[t3("SKU"),product=>html`<code>${product.sku}</code>`],[t3("Usual price"),product=>formatMoney(product.price),
"number"]];function ProductPicker(){let[q,find]=s2("");return html`<${Card} title=${t3("Choose the product to sell")}
    actions=${html`<${ChangeButton} look="small" href="#/products/-/new">${t3("Add a product")}<//>`}>
    <${SearchBox} label=${t3("Search products")} button=${t3("Search")} value=${q} find=${find} />
    <${List} route="/products" params=${{q}} columns=${columns6} emptyText=${t3("No product was found. Add one first.")} />
  <//>`}var MAX_STOCK=1e7,MAX_RATE=1e6,DAY_SECONDS=86400,challenges={none:t3("None"),work:t3("Proof of work (needs no effort)"),image:t3("Characters in a picture"),math:t3("A sum"),slider:t3("A slider puzzle")},
admissions={race:t3("First come, first served"),queue:t3("A line, called in turns")},inLine=draftOf=>draftOf("admission")==="queue",withPasses=draftOf=>inLine(draftOf)||draftOf("challenge")!=="none",settingsOf=({
isNew,started})=>({offer:[{name:"name",label:t3("Name"),type:text(),wide:!0},{name:"price",label:t3("Sale price"),type:money2(),locked:started,hint:t3("With tax. Fixed once the sale starts.")},{name:"\
listPrice",label:t3("Usual price"),type:money2(),hint:t3("Shown for comparison")},{name:"shippingFee",label:t3("Shipping fee"),type:money2(),hint:t3("For each order")},{name:"limitPerBuyer",label:t3("\
Limit for each buyer"),type:count(1,MAX_STOCK),hint:t3("Over all sizes")}],schedule:[{name:"startsAt",label:t3("Starts|form"),type:dateTime},{name:"endsAt",label:t3("Ends|form"),type:dateTime,validate:(end2,{
startsAt})=>Date.parse(end2)<=Date.parse(startsAt)&&t3("The end must be after the start.")}],admission:[{name:"admission",label:t3("Who gets to buy"),type:oneOf(admissions)},{name:"challenge",label:t3(
"Challenge"),type:oneOf(challenges)},{name:"passesFrom",label:t3("Doors open"),type:dateTime,optional:isNew,when:withPasses,hint:t3("By default 30 minutes before the start")},{name:"entriesCloseAt",label:t3(
"The draw closes"),type:dateTime,optional:isNew,when:inLine,hint:t3("By default at the start. Latecomers join the back.")},{name:"turnSeconds",label:t3("Seconds in a turn"),type:count(1,DAY_SECONDS),when:inLine},
{name:"autoBlock",label:t3("Block strong suspects automatically"),type:checkbox,when:withPasses,hint:t3("Take care: a campus or an office shares one address.")}],more:[{name:"paymentWindowSeconds",label:t3(
"Minutes to pay"),type:minutes(7*DAY_SECONDS),hint:t3("Or minutes and seconds, as 1:30")},{name:"checkoutUrl",label:t3("Your own checkout's address"),type:webAddress,optional:!0},{name:"paymentMethods",
label:t3("Ways to pay"),type:someOf(methods),hint:t3("With none ticked, all that are set up.")},...Object.entries({perBuyer:t3("Tries a second, for a buyer"),perBuyerMinute:t3("Tries a minute, for a b\
uyer"),perAddress:t3("Tries a second, for an address"),perSale:t3("Tries a second, for the sale")}).map(([name,label])=>({name:`rateLimits.${name}`,label,type:count(0,60*MAX_RATE),hint:t3("0 is no lim\
it")})),{name:"listed",label:t3("List in the storefront"),type:checkbox,hint:t3("An unlisted sale is reached by its link.")}]}),SettingCards=({form,settings:settings2})=>html`
  <${Card} title=${t3("Schedule")}><${Fields} form=${form} fields=${settings2.schedule}><${ZonePicker} /><//><//>
  <${Card} title=${t3("Admission|heading")}><${Fields} form=${form} fields=${settings2.admission} /><//>
  <details class="card">
    <summary>${t3("Payment, rate limits and visibility")}</summary>
    <${Fields} form=${form} fields=${settings2.more} />
  </details>`;function useSizes(existing,created){let[keys,setKeys]=s2(()=>[newKey()]),fieldsOf2=(key,i3)=>[{name:`sizes.${key}.label`,label:keys.length>1?t3("Size {number}",{number:i3+1}):t3("Size"),type:text(100),
optional:keys.length+existing.length===1,locked:key in created,validate:(label,{sizes})=>[...existing,...keys.slice(0,i3).map(earlier=>sizes?.[earlier]?.label)].some(other=>other?.toLowerCase()===label?.
toLowerCase())&&t3("There is already a size of this name.")},{name:`sizes.${key}.stock`,label:keys.length>1?t3("Units of size {number}",{number:i3+1}):t3("Units|stock"),type:count(0,MAX_STOCK),locked:key in
created}];return{keys,setKeys,created,rows:keys.map(fieldsOf2)}}function Sizes({form,sizes:{keys,setKeys,created,rows}}){function add2(){let key=newKey();setKeys([...keys,key]),requestAnimationFrame(()=>document.
getElementsByName(`sizes.${key}.label`)[0]?.focus())}let remove4=(key,i3)=>html`<${Button} disabled=${keys.length===1}
    aria-label=${t3("Remove size {number}",{number:i3+1})} onClick=${()=>setKeys(keys.filter(other=>other!==key))}>✕<//>`;return html`<${Card} title=${t3("Sizes and stock")}
    about=${t3("Each size, such as EU 42, has its own stock. Buyers see one page with a picker.")}>
    ${keys.map((key,i3)=>html`<div class="size" key=${key}>
        ${rows[i3]?.map(field=>html`<${FieldView} form=${form} field=${field} />`)}
        ${key in created?badge(t3("Created"),"good"):remove4(key,i3)}
      </div>`)}
    <div><${Button} look="small" onClick=${add2}>${t3("Add a size")}<//></div>
  <//>`}var HOUR_MS2=36e5;async function fromProduct(sku){let{name,price}=await read("/products/{sku}",{sku}),start2=Math.ceil(now()/HOUR_MS2)*HOUR_MS2;return{base:{sku,name,listPrice:price,shippingFee:0,limitPerBuyer:1,
startsAt:new Date(start2).toISOString(),endsAt:new Date(start2+HOUR_MS2).toISOString(),admission:"race",challenge:"none",turnSeconds:60,paymentWindowSeconds:1800,rateLimits:{perBuyer:5,perBuyerMinute:0,
perAddress:20,perSale:1e3},listed:!0},existing:[]}}async function fromSale(id){let base=await read("/sales/{id}",{id});return{base,existing:(await sizesOf(base)).map(sale=>sale.label)}}function NewSalePage({
id}){let sku=useRoute().query.get("sku"),adding=id!=="-",start2=usePoll(async()=>adding?fromSale(id):sku===null?null:fromProduct(sku),[id,sku]),back2=adding?[url`#/sales/${id}`,t3("Sale")]:["#/sales",
t3("Sales")];return html`<${Page} key=${sku} narrow title=${adding?t3("Add sizes"):t3("New sale")} back=${back2}>
    ${loaded(start2,from=>from?html`<${NewSale} ...${from} back=${back2[0]} />`:html`<${ProductPicker} />`)}
  <//>`}var testField={name:"test",label:t3("This is a test sale"),type:checkbox,hint:t3("It is in no public list, total or webhook. This cannot change later.")};function NewSale({base,existing,back:back2}){
let[created,setCreated]=s2({}),settings2=A2(()=>{let shared=settingsOf({isNew:!0});return{...shared,more:[...shared.more,testField]}},[]),sizes=useSizes(existing,created),form=useForm([...Object.values(
settings2).flat(),...sizes.rows.flat()],base),submit=useSubmit(form,async({values:{sizes:typed,...shared}})=>{let made={...created};for(let key of sizes.keys.filter(key2=>!(key2 in made))){let group=base.
group??Object.values(made)[0]?.group;made[key]=await change("POST","/sales",{},{...shared,...typed[key],sku:base.sku,group},key),setCreated({...made})}toast(t3("Sale created.")),navigate(url`#/sales/${Object.
values(made)[0]?.id??""}`,{replace:!0})}),done=Object.keys(created).length,mayHaveGoneThrough=!!submit.problem?.transient,resumed=(done>0||mayHaveGoneThrough)&&!submit.busy,progress=t3("{done} of {cou\
nt} sizes are created. Carry on to create the rest; none is made twice.",{done,count:sizes.keys.length});return html`<form class="stack" ...${submit.attributes}>
    <fieldset class="stack" disabled=${done>0||mayHaveGoneThrough}>
      <${Card} title=${t3("Offer")} about=${`SKU ${base.sku}`}><${Fields} form=${form} fields=${settings2.offer} /><//>
    </fieldset>
    <fieldset class="stack" disabled=${mayHaveGoneThrough}><${Sizes} form=${form} sizes=${sizes} /></fieldset>
    <fieldset class="stack" disabled=${done>0||mayHaveGoneThrough}><${SettingCards} form=${form} settings=${settings2} /></fieldset>
    <${FormFooter} submit=${submit} label=${resumed?t3("Carry on"):t3("Create the sale")} back=${back2}>
      ${resumed&&html`<p class="notice warn">${progress}</p>`}
    <//>
  </form>`}async function readWithOthers(id){let sale=await read("/sales/{id}",{id});return{...sale,others:(await sizesOf(sale)).filter(other=>other.id!==sale.id)}}function EditSalePage({id}){let poll=usePoll(()=>readWithOthers(
id),[id]);return html`<${Page} narrow title=${t3("Edit the sale")} back=${[url`#/sales/${id}`,poll.data?saleName(poll.data):t3("Sale")]}>
    ${loaded(poll,sale=>html`<${SaleEditor} sale=${sale} />`)}
  <//>`}var labelField={name:"label",label:t3("Size"),type:text(100),optional:!0};function SaleEditor({sale}){let[all,setAll]=s2(!0),settings2=A2(()=>settingsOf({isNew:!1,started:Date.parse(sale.startsAt)<=
now()}),[]),savedVersions=_2({}),done=url`#/sales/${sale.id}`,{form,submit,conflict}=useEdit({fields:[...Object.values(settings2).flat(),labelField],record:sale,reload:()=>readWithOthers(sale.id),async save({
label,...shared},base){let others=all&&Object.keys(shared).length?base.others:[],notInForce;for(let size of[...others,base]){let version=Math.max(size.version,savedVersions.current[size.id]??0);try{await change(
"PATCH","/sales/{id}",{id:size.id},{...shared,label:size===base?label:void 0,version})}catch(problem){if(!(problem instanceof Problem)||problem.reason!=="not_in_force")throw problem;notInForce=problem}
savedVersions.current[size.id]=version+1}if(notInForce)throw notInForce},done}),sizes=sale.others.length+1;return html`<form class="stack" ...${submit.attributes}>
    <${Card} title=${t3("Offer")} about=${`SKU ${sale.sku}`}><${Fields} form=${form} fields=${[...settings2.offer,labelField]} /><//>
    <${SettingCards} form=${form} settings=${settings2} />
    <${FormFooter} submit=${submit} label=${t3("Save")} back=${done}>
      ${sizes>1&&html`<label class="check">
          <input type="checkbox" checked=${all} onChange=${()=>setAll(!all)} />
          ${t3("Make these changes to all {count} sizes",{count:sizes})}
        </label>`}
      ${conflict}
    <//>
  </form>`}function confirmForSizes(sale,sizes,patch,dialog){let label=sale.label?t3("All {count} sizes, not only {size}",{count:sizes.length,size:sale.label}):t3("All {count} sizes, not only this one",{count:sizes.
length});openDialog({...dialog,fields:sizes.length>1?[{name:"all",label,type:checkbox}]:[],base:{all:!0},async onConfirm({all}){let body=patch(),problems=(await Promise.allSettled((all?sizes:[sale]).map(
({id})=>change("PATCH","/sales/{id}",{id},body)))).flatMap(result=>result.status==="rejected"?[result.reason]:[]);if(problems.length>0)throw problems.find(problem=>problem.reason!=="not_in_force")??problems[0]}})}
var thisInstant=()=>new Date(now()).toISOString(),hasStarted=sale=>Date.parse(sale.startsAt)<=now(),isLive=sale=>hasStarted(sale)&&now()<Date.parse(sale.endsAt),pause=(sale,sizes)=>confirmForSizes(sale,
sizes,()=>({paused:!0}),{title:t3("Pause {sale}?",{sale:sale.name}),text:t3("Nobody can buy until you resume. Unpaid orders can still be paid."),button:t3("Pause the sale"),successText:t3("Sale paused\
.")}),resume=(sale,sizes)=>confirmForSizes(sale,sizes,()=>({paused:!1}),{title:t3("Resume {sale}?",{sale:sale.name}),button:t3("Resume the sale"),successText:t3("Sale resumed.")}),start=(sale,sizes)=>confirmForSizes(
sale,sizes.filter(size=>!hasStarted(size)),()=>({startsAt:thisInstant()}),{title:t3("Start {sale} now?",{sale:sale.name}),text:t3("The end stays as it is, and the price can no longer change."),button:t3(
"Start the sale"),successText:t3("Sale started.")}),end=(sale,sizes)=>confirmForSizes(sale,sizes.filter(isLive),()=>({endsAt:thisInstant()}),{title:t3("End {sale} now?",{sale:sale.name}),text:t3("Nobo\
dy can buy any more. Unpaid orders can still be paid."),button:t3("End the sale"),danger:!0,successText:t3("Sale ended.")});function restock(sale){let request=idempotentPost("/sales/{id}/stock",{id:sale.
id}),ways={add:t3("Add"),remove:t3("Remove")},[stock,left]=[sale.stock,sale.available].map(formatCount);openDialog({title:t3("Change the stock of {sale}",{sale:saleName(sale)}),text:t3("The stock is {\
stock}, of which {left} can still be bought or removed.",{stock,left}),fields:[{name:"way",label:t3("Change"),type:oneOf(ways)},{name:"units",label:t3("Units"),type:count(1,MAX_STOCK)}],base:{way:"add"},
button:currentValue=>`${currentValue("way")==="add"?ways.add:ways.remove} ${currentValue("units")?formatCount(currentValue("units")):""}`,request,onConfirm:({way,units})=>request.send({delta:way==="ad\
d"?units:-units}),successText:t3("Stock changed.")})}var remove3=sale=>openDialog({title:t3("Delete {sale}?",{sale:saleName(sale)}),text:sale.test?t3("Its unpaid orders are cancelled. This cannot be u\
ndone."):t3("Only a sale without orders can be deleted. This cannot be undone."),button:t3("Delete the sale"),danger:!0,onConfirm:()=>change("DELETE","/sales/{id}",{id:sale.id}).then(()=>navigate("#/s\
ales")),successText:t3("Sale deleted.")});function saleActions(sale,sizes){let over=sale.phase==="ended";return[[[sale.test||unitsTaken(sale)===0,t3("Delete"),remove3,"danger"],[isLive(sale),t3("End n\
ow"),end],[!hasStarted(sale),t3("Start now"),start],[!over,sale.paused?t3("Resume"):t3("Pause"),sale.paused?resume:pause],[!over,t3("Restock"),restock]].map(([possible,name,act,look])=>possible&&html`<${ChangeButton} look=${look} disabled=${!sizes} onClick=${()=>sizes&&
act(sale,sizes)}>${name}<//>`),html`<${ChangeButton} look="primary" href=${url`#/sales/${sale.id}/edit`}>${t3("Edit")}<//>`]}var MAX_UNITS_AUDITED_AUTOMATICALLY=500,REFRESH_MS5=1e4;async function audit2(id){let pages2=await allPages("GET","/sales/{id}/audit",{id}),problems=[...new Set(pages2.flatMap(page=>page.problems))];return{
...pages2[pages2.length-1],problems,ok:problems.length===0,at:now()}}var view2=({ok,at,stock,sold,held,available,queued,gateAvailable,problems})=>html`
  <div class="ledger-and-gate">
    <div>
      <h3>${t3("Ledger")}</h3>
      ${facts([[t3("Left"),formatCount(available)],[t3("Unpaid"),formatCount(held)],[t3("Paid"),formatCount(sold)],[t3("Stock|total"),formatCount(stock)]])}
    </div>
    <div>
      <h3>${t3("Gate")}</h3>
      ${facts([[t3("Left"),formatCount(gateAvailable)],[t3("Queued"),formatCount(queued)]])}
    </div>
  </div>
  <p class="row">
    ${ok?badge(t3("The audit found nothing wrong"),"good"):badge(t3("The audit found problems"),"bad")}
    <span class="note">${timeOfDay(at)}</span>
  </p>
  ${problemList(problems)}`;function StockCard({sale}){let small=unitsTaken(sale)<=MAX_UNITS_AUDITED_AUTOMATICALLY,[requests,setRequests]=s2(0),poll=usePoll(async()=>small||requests?audit2(sale.id):null,
[requests],small&&isRunning(sale)?REFRESH_MS5:0);y2(()=>{small&&poll.data&&poll.refresh()},[sale.version,sale.available]);let repair=useTask();async function repairGate(){let pages2=await allPages("PO\
ST","/sales/{id}/warm",{id:sale.id}),[holds,rebuilds]=[total(pages2,"holds"),total(pages2,"rebuilds")],[resent,settings2]=[total(pages2,"resent"),total(pages2,"settings")];toast(t3("Done: ")+describeRepairs(
{saleId:sale.id,holds,rebuilds,resent,settings:settings2})),setRequests(requests+1)}let auditing=poll.data===void 0&&!poll.error,actions=html`
    <${Button} look="small" busy=${auditing} onClick=${()=>auditing||setRequests(requests+1)}>${t3("Audit")}<//>
    <${ChangeButton} look="small" busy=${repair.busy} onClick=${()=>repair.run(repairGate)}>${t3("Repair the gate")}<//>`;return html`<${Card} title=${t3("Stock")} actions=${actions}
    about=${t3("The gate picks winners. The ledger is the record.")}>
    <${Failure} problem=${repair.problem} />
    ${loaded(poll,found=>found?view2(found):empty(t3("Audit the sale to add up its orders and compare.")))}
  <//>`}var SIZES_REFRESH_MS=1e4;function Countdown({sale}){let now2=useNow(),[toStart=0,toEnd=0]=[sale.startsAt,sale.endsAt].map(instant=>Date.parse(instant)-now2),left=formatDuration(toStart>0?toStart:toEnd);
return toEnd>0&&html`<span class="muted clock">${toStart>0?t3("Starts in {left}",{left}):t3("Ends in {left}",{left})}</span>`}function describeLine({turn,phase}){if(!turn||phase==="ended")return;if(turn.
open)return t3("Nobody waits in the line, so whoever joins may buy.");if(turn.number===0)return t3("The line has called nobody yet.");if(!turn.endsAt)return t3("The line waits after turn {number}.",{number:turn.
number});let until=timeOfDay(turn.endsAt);return t3("Turn {number} of the line runs until {until}.",{number:turn.number,until})}var unconfirmedNotice=({unconfirmed})=>unconfirmed&&html`<p class="notice warn" role="status">${t3(
"This page shows what is saved. The gate, which lets buyers in, has not confirmed it, so a recent pause, end or edit may not be in force yet. This notice goes once it is.")}</p>`,settings=sale=>facts(
[[t3("Product"),link(url`#/products/${sale.sku}`,sale.sku)],[t3("Price"),formatMoney(sale.price)],[t3("Shipping fee"),sale.shippingFee>0&&formatMoney(sale.shippingFee)],[t3("Starts"),formatInZone(sale.
startsAt)],[t3("Ends"),formatInZone(sale.endsAt)],[t3("Limit"),formatCount(sale.limitPerBuyer)],[t3("Time to pay"),formatDuration(sale.paymentWindowSeconds*1e3)],[t3("Admission"),admissions[sale.admission]],
[t3("Challenge"),sale.challenge!=="none"&&challenges[sale.challenge]],[t3("Doors open"),needsPass(sale)&&formatInZone(sale.passesFrom)],[t3("The draw closes"),sale.admission==="queue"&&formatInZone(sale.
entriesCloseAt)],[t3("Id"),html`<${Copyable} text=${sale.id} />`]]);function SalePage({id}){let poll=useSale(id),sale=poll.data,group=useLive(async()=>sale&&sizesOf(sale),[sale?.group,sale?.test],all=>all&&
all.length>1?SIZES_REFRESH_MS:0),sizes=sale&&(group.error?[sale]:group.data?.map(size=>size.id===sale.id?sale:size)),addSizes=html`<${ChangeButton} look="small" href=${url`#/sales/${id}/new`}>${t3("Ad\
d sizes")}<//>`,storefront=html`<a href=${url`./#/sales/${id}`} target="_blank" rel="noopener">${t3("Open in the storefront")}</a>`;return html`<${Page} title=${sale?saleName(sale):t3("Sale")} back=${[
"#/sales",t3("Sales")]}
    badges=${sale&&phaseBadge(sale)} actions=${sale&&saleActions(sale,sizes)}>
    ${loaded(poll,sale2=>html`
        ${unconfirmedNotice(sale2)}
        <${Card} title=${t3("Demand")} about=${describeLine(sale2)} actions=${html`<${Countdown} sale=${sale2} />`}><${Chart} sale=${sale2} /><//>
        <div class="columns">
          <${StockCard} sale=${sale2} />
          <${Card} title=${t3("Settings")} actions=${storefront}>${settings(sale2)}<//>
        </div>
        <${Card} title=${t3("Sizes")} about=${t3("Each has its own stock. They share each buyer's limit.")} actions=${addSizes}>
          <${Failure} problem=${group.error} retry=${group.refresh} />
          ${sizes&&sizes.length>1&&table(saleColumns,sizes)}
        <//>
        <${LatestOrders} query=${{sale:id}} />
        ${needsPass(sale2)&&html`<${Card} title=${t3("Suspects")}><${Suspects} id=${id} /><//>`}`)}
  <//>`}var MAX_CLOCK_WAIT_MS=1e3,pages=new Map(Object.entries({"":OverviewPage,sales:SalesPage,"sales/*":SalePage,"sales/*/edit":EditSalePage,"sales/*/new":NewSalePage,orders:OrdersPage,"orders/*":OrderPage,
"orders/*/edit":OrderDetailsPage,products:ProductsPage,"products/*":ProductPage,"products/*/new":NewProductPage,accounts:AccountsPage,"accounts/*":AccountPage,blocks:BlocksPage,webhooks:WebhooksPage,"\
webhooks/*":WebhookPage,upkeep:UpkeepPage})),NoPage=()=>html`<${Page} title=${t3("No such page")}>
  ${empty(t3("Choose a section from the menu."))}
<//>`;function Console(){let session=useSession(),{path,parts}=useRoute();if(useStored("zone"),!session)return html`<${SignInPage} />`;let[section="",id]=parts,Current=pages.get(parts.map((part,i3)=>i3===
1?"*":part).join("/"))??NoPage;return html`
    <${Shell} section=${section} session=${session}><${Current} key=${path} id=${id} /><//>
    <${DialogHost} key=${path} />
    <${Toasts} />`}var clockIsSet=get("/api/time").then(reply=>noteServerTime(reply.now)),waitedEnough=new Promise(resolve=>setTimeout(resolve,MAX_CLOCK_WAIT_MS));Promise.race([Promise.allSettled([clockIsSet]),
waitedEnough]).then(()=>mount(Console));
