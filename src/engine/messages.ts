// Wording that the spec gives to many screens.
import { t } from '../text/phrase.ts';

export const nameRequired = t('名称不能为空', 'The name is required');

export const doneMessages = { done: t('操作成功', 'Done'), failed: t('操作失败', 'Failed') };
export const savedMessages = { done: t('保存成功', 'Saved'), failed: t('保存失败', 'Saving failed') };
export const changedMessages = { done: t('修改成功', 'Changed'), failed: t('修改失败', 'The change failed') };
export const deletedMessages = { done: t('删除成功', 'Deleted'), failed: t('删除失败', 'Deleting failed') };

export const editLabel = t('编辑', 'Edit');
export const uploaded = t('上传成功', 'Uploaded');
