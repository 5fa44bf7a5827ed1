import type { List } from '../../engine/declare/list.ts';
import type { AnyEditor } from '../../engine/edit/editor.ts';
import { activityCreator, activityEditor, activityList } from '../../operations/news/activities.ts';
import { announcementCreator, announcementEditor, announcementList } from '../../operations/news/announcements.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { Line } from '../../ui/Line.tsx';
import { RichText } from '../../ui/rich/RichText.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';
import { StoredImage } from '../kit/StoredImage.tsx';

function Preview({ html, image }: { html: string; image?: string }) {
  const { height } = useRoom();
  return (
    <>
      {image ? <StoredImage path={image} /> : <Line />}
      <RichText html={html} height={height - 1} />
    </>
  );
}

function newsRoute<Row extends { content: string }>(
  name: string,
  declared: List<Row>,
  creator: AnyEditor,
  editorOf: (row: Row) => AnyEditor,
  imageOf: (row: Row) => string = () => '',
): Route {
  // The preview stands in for the markup.
  const list = { ...declared, columns: declared.columns.filter(({ key }) => key !== 'content') };
  function News() {
    const editors = useEditors();
    return (
      <ListView
        list={list}
        detail={(row) => <Preview html={row.content} image={imageOf(row)} />}
        keys={(row) => [
          editors.key('n', t('新建', 'New'), creator),
          editors.key('e', t('编辑', 'Edit'), row && editorOf(row)),
        ]}
      />
    );
  }
  return { name, title: list.title, View: News };
}

export const announcementsRoute = newsRoute('Announcement', announcementList, announcementCreator, announcementEditor);
export const activitiesRoute = newsRoute(
  'ActivitySetting',
  activityList,
  activityCreator,
  activityEditor,
  ({ url }) => url,
);
