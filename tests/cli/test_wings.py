"""The flags of `fly` for aeroplanes and rovers."""


def test_an_aeroplane_that_is_given_a_place_to_land_takes_off_first(periapse):
    flight = periapse("fly", "aeroplane", "--land", "--at=runway", "--drive", "pad").stdout
    remarks = ["is airborne", "touches down", "is down on the runway", "from the pad"]
    places = [flight.index(remark) for remark in remarks]
    assert places == sorted(places)


def test_a_drive_that_cannot_be_made_says_why(periapse):
    assert "lies in the sea" in periapse("fly", "rover", "--drive=0,-70", status=1).stdout
    assert "latitude" in periapse.refusal("fly", "rover", "--drive=100,0")
