import { Box } from 'ink';
import { useCallback, useState } from 'react';
import { explain } from '../../domain/errors.ts';
import { briefTime } from '../../domain/time.ts';
import { fetchImage, imageLink, saveImage } from '../../engine/images.ts';
import type { Spoken } from '../../hub/chat.ts';
import { joined, t } from '../../text/phrase.ts';
import { qrOf } from '../../text/qr.ts';
import { wrap } from '../../text/width.ts';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, Paragraph } from '../../ui/Line.tsx';
import { Area } from '../../ui/Panel.tsx';
import { PictureBox, QrCode } from '../../ui/Pictures.tsx';
import { pictureOf } from '../../ui/terminal/pictures.ts';
import { savedAs, useToasts } from '../../ui/toast.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

const longestLink = 500;
const wordsWidth = 24;

/** A chat's images, from the latest back. It has no frame: at 80×24 a QR code needs every row. */
export function ImageViewer({ images, onClose }: { images: readonly Spoken[]; onClose(): void }) {
  const session = useSession();
  const toasts = useToasts();
  const { imageProtocol } = useTerminal();
  const { width } = useRoom();
  const [at, setAt] = useState(images.length - 1);
  const [wantsCode, setWantsCode] = useState(false);
  const { content: path, name, time } = images[at] as Spoken;
  const link = imageLink(session, path).slice(0, longestLink);
  // Kept, so that a reload after a write does not send the image to the terminal again.
  const [read] = useState(() => new Map<string, ReturnType<typeof pictureOf>>());
  const loaded = useLoad(
    useCallback(async () => {
      if (imageProtocol && !read.has(path))
        read.set(
          path,
          fetchImage(session, path)
            .then(({ bytes }) => pictureOf(bytes, imageProtocol))
            .catch(explain),
        );
      return { code: await qrOf(link), picture: await read.get(path) };
    }, [session, path, link, imageProtocol, read]),
  );
  const { code, picture } = (!loaded.loading && loaded.data) || {};
  const canDraw = typeof picture === 'function';
  const save = () =>
    saveImage(session, path).then(
      (saved) => toasts.show(savedAs(saved)),
      (error) => toasts.show(explain(error), 'bad'),
    );
  useKeys([
    at > 0 && { keys: ['left', 'h'], label: t('上一张', 'Earlier'), hint: true, onPress: () => setAt(at - 1) },
    at < images.length - 1 && {
      keys: ['right', 'l'],
      label: t('下一张', 'Later'),
      hint: true,
      onPress: () => setAt(at + 1),
    },
    { keys: ['s', 'ctrl+s'], label: t('保存图片', 'Save the image'), hint: true, onPress: save },
    canDraw && {
      keys: ['tab'],
      label: t('图片/二维码', 'Image/QR code'),
      hint: true,
      onPress: () => setWantsCode(!wantsCode),
    },
    { keys: ['escape', 'enter', 'q'], label: t('关闭', 'Close'), hint: true, onPress: () => onClose() },
  ]);

  const caption = (
    <Paragraph text={joined([`${at + 1}/${images.length}`, name, briefTime(time, session.now())])} tone="strong" />
  );
  return (
    <Area>
      {!code ? (
        <LoadNotice loaded={{ ...loaded, data: undefined }} />
      ) : canDraw && !wantsCode ? (
        <Box>
          <Area width={wordsWidth}>{caption}</Area>
          <Area width={width - wordsWidth - 1}>
            <PictureBox picture={picture} />
          </Area>
        </Box>
      ) : (
        <QrCode code={code} advice={t('用手机扫码，或打开这个地址', 'Scan it with a phone, or open the address')}>
          {caption}
          <Address link={link} />
          {picture && !canDraw && <Paragraph text={picture} tone="warn" />}
        </QrCode>
      )}
    </Area>
  );
}

function Address({ link }: { link: string }) {
  const lines = wrap(link, useRoom().width);
  return lines.map((text, at) => <Line key={at} pieces={[{ text, tone: 'info', link }]} />);
}
