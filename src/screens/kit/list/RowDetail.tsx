import type { ReactNode } from 'react';
import { explain } from '../../../domain/errors.ts';
import type { CellContext } from '../../../engine/declare/columns.ts';
import type { List } from '../../../engine/declare/list.ts';
import { imageLink, saveImage } from '../../../engine/images.ts';
import { fixedDayOf } from '../../../operations/players/statistics.ts';
import { t } from '../../../text/phrase.ts';
import { useRoom, useSay, WithRoom } from '../../../ui/context.tsx';
import { Sheet } from '../../../ui/dialogs.tsx';
import { useKeys } from '../../../ui/keys.tsx';
import { flowed, Line, type Piece } from '../../../ui/Line.tsx';
import { RichText } from '../../../ui/rich/RichText.tsx';
import { Scroller } from '../../../ui/Scroller.tsx';
import { savedAs, useToasts } from '../../../ui/toast.tsx';
import { LeavesDialog } from '../../players/jumps.tsx';
import { PlayerPanel } from '../../players/PlayerPanel.tsx';
import { copyablesOf, useCopy } from '../copy.ts';
import { useSession } from '../session.ts';

/** A link to one of the server's images, and the key that saves it. */
function StoredImage({ path }: { path: string }) {
  const session = useSession();
  const toasts = useToasts();
  const link = imageLink(session, path);
  const save = () =>
    saveImage(session, path).then(
      (saved) => toasts.show(savedAs(saved)),
      (error) => toasts.show(explain(error), 'bad'),
    );
  useKeys([{ keys: ['s'], label: t('保存图片', 'Save the image'), hint: true, onPress: save }]);
  return <Line pieces={[{ text: link, tone: 'info', link }]} />;
}

interface RowDetailProps<Row> {
  list: List<Row, unknown>;
  row: Row;
  cellContext: CellContext;
  /** Stands below the fields; by default, the bet info of the row's player. */
  more?: ReactNode;
  onClose(): void;
}

const leastRoomForMore = 8;

function Preview({ path, html }: { path: string | undefined; html: string | undefined }) {
  const { height } = useRoom();
  return (
    <>
      {path ? <StoredImage path={path} /> : <Line />}
      {html !== undefined && <RichText html={html} height={height - 1} />}
    </>
  );
}

/** An expanded row: every field, whole. */
export function RowDetail<Row>({ list, row, cellContext, more, onClose }: RowDetailProps<Row>) {
  const session = useSession();
  const say = useSay();
  const { width, height } = useRoom();
  useKeys([{ ...useCopy()(() => copyablesOf(list, [row], cellContext, say)), hint: true }]);
  const player = list.player?.(row);
  const { image, html } = list.preview ?? {};
  const [path, markup] = [image?.(row), html && String(row[html as keyof Row])];
  const preview = path || html ? <Preview path={path} html={markup} /> : undefined;
  const below = more ?? preview ?? (player && <PlayerPanel userId={player} day={fixedDayOf(row)} />);
  const fields = list.columns.flatMap((column): Piece[][] => {
    const plain = column.cell(row, { ...cellContext, compact: false });
    const link = column.isImage && say(plain.text) && imageLink(session, say(plain.text));
    const cell = link ? { text: link, tone: 'info' as const, link } : plain;
    return say(cell.text) && column.key !== html ? [[{ text: column.label, tone: 'muted' }, ' ', cell]] : [];
  });
  const lines = flowed(fields, say, width - 4);
  const fieldRows = Math.min(lines.length, height - 2 - (below ? leastRoomForMore : 0));
  return (
    <Sheet title={t('详情', 'Details')} onClose={onClose}>
      <Scroller lines={lines} height={fieldRows} />
      <WithRoom height={height - 2 - fieldRows}>
        <LeavesDialog onClose={onClose}>{below}</LeavesDialog>
      </WithRoom>
    </Sheet>
  );
}
