import { type Phrase, t } from '../../text/phrase.ts';
import { fit } from '../../text/width.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Sheet } from '../../ui/dialogs.tsx';
import { type Binding, keyName, useKeys } from '../../ui/keys.tsx';
import type { Piece } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';

const keysWidth = 11;
const entryWidth = 37;

const always: Pick<Binding, 'keys' | 'label' | 'disabled'>[] = [
  { keys: ['ctrl+l'], label: t('重画屏幕', 'Repaint the screen') },
  { keys: ['ctrl+c'], label: t('随时退出', 'Quit from anywhere') },
];

/** By a binding's first key. What is in none of these acts on the row or the screen, and comes first. */
const tasks: [Phrase, string[]][] = [
  [t('查找和查看', 'Find and look'), '/ F S r E Y i I v enter'.split(' ')],
  [t('前往', 'Go elsewhere'), ': ? ctrl+n C P R tab M escape q ctrl+l ctrl+c'.split(' ')],
  [t('移动', 'Move'), 'down up left right pagedown pageup g G p z J K'.split(' ')],
];

const legend: [string, Phrase][] = [
  ['▸', t('光标所在', 'the cursor')],
  ['✓', t('已选；核对通过', 'marked; checks are clear')],
  ['! 2', t('两项核对有问题', 'two checks found something')],
  ['-', t('核对通过，款未核实', 'clear, but money not seen')],
  ['?', t('未能查明', 'could not be found out')],
  ['…', t('读取中', 'being read')],
  ['新 首', t('新玩家；首单', 'new player; first order')],
  ['*', t('改过，还没保存或确认', 'changed, and not yet sent')],
  ['(25.00)', t('预计的金额', 'an expected amount')],
  ['● ○', t('开；关', 'on; off')],
];

/** The keys of the screen that it was opened from, by task, and what the marks mean. */
export function Help(props: { bindings: readonly Binding[]; onClose(): void }) {
  const say = useSay();
  const { width, height } = useRoom();
  useKeys([{ keys: ['?'], onPress: () => props.onClose() }]);
  const entry = (lead: string, label: Phrase, isOff = false): Piece[] => [
    { text: fit(lead, keysWidth), tone: 'accent' },
    { text: fit(say(label), entryWidth - keysWidth), tone: isOff ? 'muted' : undefined },
  ];
  const entriesOf = (task: number) =>
    [...props.bindings, ...always]
      .filter(({ keys: [first = ''] }) => tasks.findIndex(([, keys]) => keys.includes(first)) === task)
      .map(({ keys, label = '', disabled }) => {
        const names = keys.slice(0, keys.join().length < keysWidth ? 2 : 1).map(keyName);
        return entry(names.join(' '), label, Boolean(disabled));
      });
  const groups: [Phrase, Piece[][]][] = [
    [t('处理', 'Act'), entriesOf(-1)],
    ...tasks.map(([title], task): [Phrase, Piece[][]] => [title, entriesOf(task)]),
    [t('标记', 'Marks'), legend.map(([mark, meaning]) => entry(mark, meaning))],
  ];
  const lines = groups.flatMap(([title, entries]): Piece[][] => {
    const rows = Math.ceil(entries.length / Math.floor((width - 4) / entryWidth));
    const body = Array.from({ length: rows }, (_, row) => entries.filter((_entry, at) => at % rows === row).flat());
    return rows > 0 ? [[{ text: title, tone: 'strong' }], ...body] : [];
  });
  return (
    <Sheet title={t('按键', 'Keys')} onClose={props.onClose}>
      <Scroller lines={lines} height={height - 2} />
    </Sheet>
  );
}
