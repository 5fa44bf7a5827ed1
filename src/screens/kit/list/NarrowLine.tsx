import { Box } from 'ink';
import { t } from '../../../text/phrase.ts';
import { widthOf } from '../../../text/width.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { TextField } from '../../../ui/editor/TextField.tsx';
import { Line } from '../../../ui/Line.tsx';
import { Area } from '../../../ui/Panel.tsx';

const label = t(' 查找：', ' Narrow: ');
const hint = t('姓名、账号、金额，或任何一格的一部分', 'a name, an amount, or part of any cell');

export function NarrowLine({
  text,
  isTyping,
  narrow,
}: {
  text: string;
  isTyping: boolean;
  narrow(text: string): void;
}) {
  const labelWidth = widthOf(useSay()(label));
  const { width } = useRoom();
  return (
    <Box>
      <Area width={labelWidth} height={1}>
        <Line pieces={[{ text: label, tone: 'accent' }]} />
      </Area>
      <Area width={width - labelWidth} height={1}>
        {isTyping ? <TextField value={text} onChange={narrow} placeholder={hint} /> : <Line pieces={[text]} />}
      </Area>
    </Box>
  );
}
