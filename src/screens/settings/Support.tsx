import type { AnyEditor } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import {
  agentCreator,
  agentEditor,
  agentList,
  lockedWhileShown,
  questionCreator,
  questionEditor,
  questionList,
} from '../../operations/settings/support.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { KeyScope } from '../../ui/keys.tsx';
import { Area } from '../../ui/Panel.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { usePanes } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { StoredImage } from '../kit/StoredImage.tsx';
import { useSession } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';

function Support() {
  const session = useSession();
  const editors = useEditors();
  const write = useWrite();
  const { height } = useRoom();
  const [pane] = usePanes(2);
  const upper = Math.floor(height * 0.4);

  const keysFor = (
    row: { id: string | null; state: boolean } | undefined,
    editorOf: (id: string) => AnyEditor,
    creator: AnyEditor,
    locked?: Phrase,
  ) => {
    const editor = row?.id ? editorOf(row.id) : undefined;
    const flip = () =>
      editor && write.perform(() => planEdit(session, editor, { state: row?.state ? 'off' : 'on' }), { unasked: true });
    return [
      editors.key('e', t('编辑', 'Edit'), editor, locked),
      { ...editors.key('t', t('开/关', 'On/off'), editor), keys: ['t', 'space'], run: flip },
      editors.key('n', t('添加', 'Add'), creator),
    ];
  };
  return (
    <Area>
      <Area height={upper}>
        <KeyScope active={pane === 0}>
          <ListView
            list={agentList}
            keys={(row) => keysFor(row, agentEditor, agentCreator)}
            detail={({ head }) => head && <StoredImage path={head} />}
          />
        </KeyScope>
      </Area>
      <Area height={height - upper}>
        <KeyScope active={pane === 1}>
          <ListView
            list={questionList}
            keys={(row) => keysFor(row, questionEditor, questionCreator, row?.state ? lockedWhileShown : undefined)}
          />
        </KeyScope>
      </Area>
    </Area>
  );
}

export const supportRoute: Route = {
  name: 'CustomerServiceManage',
  title: t('客服配置', 'Support setup'),
  View: Support,
};
