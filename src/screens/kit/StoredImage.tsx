import { explain } from '../../domain/errors.ts';
import { imageLink, saveImage } from '../../engine/images.ts';
import { t } from '../../text/phrase.ts';
import { useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { savedAs, useToasts } from '../../ui/toast.tsx';
import { useSession } from './session.ts';

/** A link to one of the server's images, and the key that saves it. */
export function StoredImage({ path }: { path: string }) {
  const session = useSession();
  const toasts = useToasts();
  const link = imageLink(session, path);
  const save = () =>
    saveImage(session, path).then(
      (saved) => toasts.show(savedAs(saved)),
      (error) => toasts.show(explain(error), 'bad'),
    );
  useKeys([{ keys: ['s'], label: t('保存图片', 'Save the image'), hint: true, run: save }]);
  return <Line pieces={[{ text: link, tone: 'info', link }]} />;
}
