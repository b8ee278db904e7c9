# make editor-pictures   redraws the editor's pictures by working it with the same events as its tests

.PHONY: editor-pictures
pictures: editor-pictures
editor-pictures: $(BUILD)/tumble
	@rm -rf $(BUILD)/editor && mkdir -p $(BUILD)/editor
	@xvfb-run -a -s '-screen 0 1120x700x24' tests/docs/editor.sh $< $(BUILD)/editor
