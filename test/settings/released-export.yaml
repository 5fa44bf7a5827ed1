# lotdesk 设置。不含密码和密钥。
# lotdesk settings diff 文件：与服务器比较；lotdesk settings apply 文件：只发送不同之处。
# 文件中没有的项保持不变，也不会被删除。

payment:
  1:
    # 支付类型 支付宝
    state: on # 状态
    accounts:
      1:
        # 收款账号 1 支付宝一号
        title: "支付宝一号" # 标题
        payName: "沙盒商户" # 支付姓名
        payNo: "pay1@example.com" # 支付账号
        minBalance: 100 # 最小限制; ≥ 0，步长 0.01
        maxBalance: 20000 # 最大限制; ≥ 0，步长 0.01
        qrName: "" # 二维码名称
        qrCode: "" # 二维码; png、gif 或 jpeg 文件的路径
        remark: "转账请备注玩家ID" # 备注
        state: on # 显示
      2:
        # 收款账号 2 支付宝备用
        title: "支付宝备用" # 标题
        payName: "沙盒商户" # 支付姓名
        payNo: "pay2@example.com" # 支付账号
        minBalance: 100 # 最小限制; ≥ 0，步长 0.01
        maxBalance: 20000 # 最大限制; ≥ 0，步长 0.01
        qrName: "" # 二维码名称
        qrCode: "" # 二维码; png、gif 或 jpeg 文件的路径
        remark: "一号满额时使用" # 备注
        state: off # 显示
  2:
    # 支付类型 微信
    state: on # 状态
    accounts:
      3:
        # 收款账号 3 微信收款
        title: "微信收款" # 标题
        payName: "沙盒商户" # 支付姓名
        payNo: "sandbox_wx01" # 支付账号
        minBalance: 100 # 最小限制; ≥ 0，步长 0.01
        maxBalance: 20000 # 最大限制; ≥ 0，步长 0.01
        qrName: "" # 二维码名称
        qrCode: "" # 二维码; png、gif 或 jpeg 文件的路径
        remark: "扫码后提交金额" # 备注
        state: on # 显示
  3:
    # 支付类型 QQ
    state: off # 状态
  4:
    # 支付类型 银行卡
    state: on # 状态
    accounts:
      4:
        # 收款账号 4 银行卡
        title: "银行卡" # 标题
        payName: "沙盒商户" # 支付姓名
        payNo: "0000123456789012345" # 支付账号
        minBalance: 100 # 最小限制; ≥ 0，步长 0.01
        maxBalance: 20000 # 最大限制; ≥ 0，步长 0.01
        qrName: "" # 二维码名称
        qrCode: "" # 二维码; png、gif 或 jpeg 文件的路径
        remark: "大额请用此卡" # 备注
        state: on # 显示
  5:
    # 支付类型 USDT
    state: on # 状态
    accounts:
      5:
        # 收款账号 5 USDT
        title: "USDT" # 标题
        payName: "TRC20" # 支付姓名
        payNo: "TSandboxAddress000000000000000000" # 支付账号
        minBalance: 100 # 最小限制; ≥ 0，步长 0.01
        maxBalance: 20000 # 最大限制; ≥ 0，步长 0.01
        qrName: "" # 二维码名称
        qrCode: "" # 二维码; png、gif 或 jpeg 文件的路径
        remark: "按当日汇率折算" # 备注
        state: on # 显示
  6:
    # 支付类型 云闪付
    state: on # 状态
support:
  accounts:
    1:
      # 在线客服 1
      name: "在线客服" # 客服名称
      description: "玩法与账户咨询" # 描述
      head: "" # 头像; png、gif 或 jpeg 文件的路径
      state: on # 状态
    2:
      # 在线客服 2
      name: "财务客服" # 客服名称
      description: "上分与下分" # 描述
      head: "" # 头像; png、gif 或 jpeg 文件的路径
      state: on # 状态
    3:
      # 在线客服 3
      name: "夜班客服" # 客服名称
      description: "0点至8点" # 描述
      head: "" # 头像; png、gif 或 jpeg 文件的路径
      state: off # 状态
  questions:
    1:
      # 问答 1
      question: "怎么上分？" # 问题
      reply: "请在上分页面选择支付方式并提交金额，客服核对后到账。" # 回答
      state: on # 显示
    2:
      # 问答 2
      question: "下分多久到账？" # 问题
      reply: "下分一般在10分钟内处理，请耐心等待。" # 回答
      state: on # 显示
    3:
      # 问答 3
      question: "回红什么时候发？" # 问题
      reply: "回红按前一天的流水计算，每天核对后发放。" # 回答
      state: on # 显示
    4:
      # 问答 4
      question: "怎么更换收款账号？" # 问题
      reply: "请提供玩家ID和新的收款账号，核实后为您更换。" # 回答
      state: off # 显示
