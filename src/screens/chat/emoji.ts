import { t } from '../../text/phrase.ts';

const table = `😀 笑脸 smile|😂 笑哭 tears of joy|😊 微笑 blush|😉 眨眼 wink|😅 汗 sweat|😍 喜欢 love|😎 酷 cool|🤔 思考 thinking
😮 惊讶 surprised|😢 难过 sad|😭 大哭 crying|😡 生气 angry|😴 睡觉 sleeping|👍 赞 thumbs up|👌 好的 ok|👏 鼓掌 applause
🙏 谢谢 thanks|🤝 握手 handshake|👋 再见 wave|💪 加油 strong|🌹 玫瑰 rose|💖 爱心 heart|🎉 庆祝 party|🎁 礼物 gift
🧧 红包 red envelope|💰 钱袋 money|🍀 好运 luck|🔥 火 fire|⭐ 星星 star|⏰ 时间 clock|✅ 完成 done|❌ 错误 wrong
❓ 疑问 question|❗ 注意 attention`;

export const emojiChoices = table.split(/[|\n]/).map((entry) => {
  const [emoji = '', zh, ...en] = entry.split(' ');
  return { value: emoji, label: t(`${emoji} ${zh}`, `${emoji} ${en.join(' ')}`) };
});
