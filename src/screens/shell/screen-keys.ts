// Made by `npm run docs`; do not edit. A line is a route, whether the key is in a later pane, the key and its label.
export const screenKeys = `
Home|0|a|通过|Approve
Inbox|0|a|通过|Approve
UpDownScore/1|0|a|通过|Approve
UpDownScore/2|0|a|通过|Approve
Home|0|c|取消|Cancel
Inbox|0|c|取消|Cancel
UpDownScore/1|0|c|取消|Cancel
UpDownScore/2|0|c|取消|Cancel
BackWater|0|c|取消|Cancel
Home|0|x|风控取消|Risk cancel
Inbox|0|x|风控取消|Risk cancel
UpDownScore/1|0|x|风控取消|Risk cancel
UpDownScore/2|0|x|风控取消|Risk cancel
Home|0|H|搁置|Hold
Inbox|0|H|搁置|Hold
UpDownScore/1|0|H|搁置|Hold
UpDownScore/2|0|H|搁置|Hold
Home|0|U|解除搁置|Release
Inbox|0|U|解除搁置|Release
UpDownScore/1|0|U|解除搁置|Release
UpDownScore/2|0|U|解除搁置|Release
Home|0|ctrl+a|全选|Mark all
UpDownScore/1|0|ctrl+a|全选|Mark all
UpDownScore/2|0|ctrl+a|全选|Mark all
Transfers|0|ctrl+a|全选|Mark all
BackWater|0|ctrl+a|全选|Mark all
Home|0|s|送分|Send points
UpDownScore/1|0|s|送分|Send points
UpDownScore/2|0|s|送分|Send points
Chat|1|s|送分|Send points
Player|0|s|送分|Send points
Home|0|d|扣分|Deduct points
UpDownScore/1|0|d|扣分|Deduct points
UpDownScore/2|0|d|扣分|Deduct points
Chat|1|d|扣分|Deduct points
Player|0|d|扣分|Deduct points
Home|0|P|玩家档案|Player
Home|0|i|数据记录|Statistics
Home|0|Y|复制|Copy
Home|0|p|跳页|Go to page
Home|0|z|每页条数|Rows to a page
Home|0|F|查找|Narrow
Home|0|S|排序|Sort
Home|0|r|刷新|Reload
Home|0|L|载入对账单|Load a statement
Inbox|0|L|载入对账单|Load a statement
UpDownScore/1|0|L|载入对账单|Load a statement
Home|0|m|选择对上的|Mark the matched
UpDownScore/1|0|m|选择对上的|Mark the matched
Home|0|A|指定收款并通过|Pick its line and approve
Inbox|0|A|指定收款并通过|Pick its line and approve
UpDownScore/1|0|A|指定收款并通过|Pick its line and approve
Home|0|I|对账单是怎么读的|How the statement was read
Inbox|0|I|对账单是怎么读的|How the statement was read
UpDownScore/1|0|I|对账单是怎么读的|How the statement was read
Home|0|Q|收起对账单|Put the statement away
Inbox|0|Q|收起对账单|Put the statement away
UpDownScore/1|0|Q|收起对账单|Put the statement away
Home|0|v|账户|Accounts
UpDownScore/1|0|v|账户|Accounts
UpDownScore/2|0|v|账户|Accounts
Home|0|E|导出|Export
Home|0|g|到开头|To the top
Home|0|G|到末尾|To the end
Home|0|ctrl+n|下一件待办|Next in the inbox
Home|0|C|客服聊天|Chat
Home|0|M|收起或展开菜单|Hide or show the menu
Home|0|q|退出|Quit
Home|1|T|通过并出名单|Approve and list
Inbox|0|T|通过并出名单|Approve and list
UpDownScore/2|0|T|通过并出名单|Approve and list
Home|1|o|已转出|Was paid
UpDownScore/2|0|o|已转出|Was paid
Transfers|0|o|已转出|Was paid
Home|1|f|转账失败|Failed
UpDownScore/2|0|f|转账失败|Failed
Transfers|0|f|转账失败|Failed
Home|1|t|重转|Retry
Inbox|0|t|重转|Retry
UpDownScore/2|0|t|重转|Retry
Transfers|0|t|重转|Retry
Home|1|b|退分|Refund
Inbox|0|b|退分|Refund
UpDownScore/2|0|b|退分|Refund
Transfers|0|b|退分|Refund
Home|1|R|转账|Transfers
UpDownScore/2|0|R|转账|Transfers
Home|1|u|禁言|Mute
Home|1|n|禁投|No bets
Inbox|0|C|私聊|Chat
Player|0|C|私聊|Chat
Care|0|C|私聊|Chat
Inbox|0|V|沉迷迹象|Signs of harm
Chat|1|V|沉迷迹象|Signs of harm
Player|0|V|沉迷迹象|Signs of harm
Inbox|0|a|确认|Confirm
BackWater|0|a|确认|Confirm
Inbox|0|D|办结|Done
Chat|1|D|办结|Done
Inbox|0|Z|稍后|Snooze
Chat|1|Z|稍后|Snooze
Inbox|0|T|待转账的出名单|List what is owed
Transfers|0|T|待转账的出名单|List what is owed
Transfers|0|R|转账名单|Transfer lists
Runs|0|o|全部已转出|All were paid
Runs|0|W|名单副本|Copy of the list
BackWater|0|e|改金额|Edit amount
BackWater|0|s|心意红|Goodwill rebate
Requests|0|a|批准|Approve
Requests|0|c|驳回|Reject
Audit|0|u|撤销|Undo
Audit|0|a|核实为已发生|Resolve as sent
Audit|0|c|核实为未发生|Resolve as not sent
Audit|0|f|修复记录|Repair the record
Policy|0|f|并入现在的目录|Move the record to its new folder
Policy|0|J|本行下移|Move the row down
Policy|0|K|本行上移|Move the row up
Chat|0|n|下一位|Next
Chat|1|ctrl+l|回到最新|To the latest
Chat|1|ctrl+r|快捷回复|Replies
Chat|1|ctrl+t|表情|Emoji
Chat|1|ctrl+g|操作|Actions
Chat|1|ctrl+o|发图片|Image
Chat|1|ctrl+s|看图片|See the images
Chat|1|ctrl+y|重发失败的消息|Resend the failed message
Chat|1|ctrl+x|丢弃失败的消息|Discard the failed message
Chat|1|a|通过订单|Approve order
Player|0|a|通过订单|Approve order
Chat|1|c|取消订单|Cancel order
Player|0|c|取消订单|Cancel order
Chat|1|N|写备注|Add a note
UserManage|0|N|写备注|Add a note
Player|0|N|写备注|Add a note
Care|0|N|写备注|Add a note
Protected|0|N|写备注|Add a note
Chat|1|B|上分限额|Top-up limit
UserManage|0|B|上分限额|Top-up limit
Player|0|B|上分限额|Top-up limit
Care|0|B|上分限额|Top-up limit
Protected|0|B|上分限额|Top-up limit
Chat|1|X|自我排除|Self-exclude
UserManage|0|X|自我排除|Self-exclude
Player|0|X|自我排除|Self-exclude
Care|0|X|自我排除|Self-exclude
Protected|0|X|自我排除|Self-exclude
Chat|1|t|禁言/封号|Mute/ban
Player|0|t|禁言/封号|Mute/ban
Chat|1|e|编辑|Edit
AccountNumber|0|e|编辑|Edit
CustomerServiceManage|0|e|编辑|Edit
UserManage|0|e|编辑|Edit
Player|0|e|编辑|Edit
UserAccount|0|e|编辑|Edit
ActivitySetting|0|e|编辑|Edit
Announcement|0|e|编辑|Edit
AdminerManage|0|e|编辑|Edit
Chat|1|b|投注记录|Bets
Player|0|b|投注记录|Bets
Chat|1|w|账变记录|Changes
Player|0|w|账变记录|Changes
Chat|1|v|验证IP|Verify IP
Player|0|v|验证IP|Verify IP
TelegramLogin|0|l|登录|Sign in
TelegramLogin|0|n|注册|Register
Lottery|0|b|本期投注|Its bets
DataReport|0|u|上分|In
DataReport|0|w|下分|Out
DataReport|0|t|按玩家|By player
DataReport|0|b|留存|Retained
DataReport|0|d|每日|Days
Report|0|v|注单|Order
BalanceReport|0|v|注单|Order
Report|0|b|账单|Bill
PlaySetting|0|s|保存|Save
Odds|0|s|保存|Save
GeneralSetting|0|s|保存|Save
SystemSetting|0|s|保存|Save
RobotSetting|0|s|保存|Save
PlaySetting|0|n|改名|Rename
PlaySetting|0|u|还原此项|Undo this field
Odds|0|u|还原此项|Undo this field
GeneralSetting|0|u|还原此项|Undo this field
SystemSetting|0|u|还原此项|Undo this field
RobotSetting|0|u|还原此项|Undo this field
AccountNumber|0|v|显示/隐藏|Show/hide
AccountNumber|0|d|删除|Delete
ActivitySetting|0|d|删除|Delete
Announcement|0|d|删除|Delete
AccountNumber|0|n|添加|Add
CustomerServiceManage|0|n|添加|Add
AccountNumber|0|t|类型开关|Type on/off
AccountNumber|0|w|下分限额|Withdrawal limits
CustomerServiceManage|0|t|开/关|On/off
Robot|0|t|开/关|On/off
Robot|0|i|初始化|Initialise
Robot|0|e|改名|Rename
UserManage|0|t|状态|State
Player|0|o|订单|Order
Player|0|u|关联玩家|Linked
Player|0|f|推广记录|Referrals
Shift|0|N|给下一班留言|Note for the next shift
ActivitySetting|0|b|轮播图|Banner
ActivitySetting|0|t|置顶|Pin
Announcement|0|t|置顶|Pin
ActivitySetting|0|n|新建|New
Announcement|0|n|新建|New
AdminerManage|0|n|添加管理员账号|Add an admin account
AdminerManage|0|t|两步验证|Two-factor
Telegram|0|t|启用/禁用|On/off
Telegram|0|n|成为会员|Make member
Telegram|0|b|余额|Balance
Telegram|0|f|获取群成员|Fetch members
Telegram|0|d|清空会员|Clear members
User|0|o|开盘|Open
User|0|c|关盘|Close
User|0|t|类型|Type
User|0|f|加载|Load
User|0|b|绑定|Bind
User|0|e|设置|Edit
User|0|s|定时消息|Auto-message
User|0|w|入群消息|Join message
`;
