# make pictures   redraws docs/pictures/ by running the tutorial's programs and the README's

# Each is a program's name, the frame to show, and the keys to hold.
PICTURES := 00-stage/230/ 01-box/62/ 02-bounce/85/ 03-push/62/ 04-joints/52/ 05-events/240/ 06-3d/125/ 07-queries/22/ \
	08-character/60/200:1-60 09-car/150/200:1-150,205:122-150 10-ghost/420/200:1-240,200:290-420

.PHONY: pictures
pictures: $(BUILD)/tumble
	@rm -rf $(BUILD)/manual && tests/docs/extract.sh $(BUILD)/manual && mkdir -p docs/pictures
	@for picture in $(PICTURES); do name=$${picture%%/*} keys=$${picture##*/} frame=$$(echo $$picture | cut -d / -f 2); \
		$< run $(BUILD)/manual/$$name.bb --headless --frames $$frame $${keys:+--keys $$keys} \
			--screenshot docs/pictures/$$name.png || exit; done
	@$< run $(BUILD)/manual/first.bb --headless --frames 200 --record $(BUILD)/manual/first.tumble
	@$< replay $(BUILD)/manual/first.tumble --gif docs/pictures/first.gif
