// One traveller who rejects ether reverts all the refunds; the fix parks a failed refund and goes on.
pragma solidity 0.8.39;

contract GroupTour {
    address public immutable guide = msg.sender;
    address payable[] public party;
    mapping(address => uint256) public parked; //+

    function join() external payable {
        require(msg.value == 1 ether && party.length < 20, "cannot join");
        party.push(payable(msg.sender));
    }

    function callOff() external {
        require(msg.sender == guide, "not guide");
        address payable[] memory all = party;
        delete party;
        for (uint256 i; i < all.length; ++i) {
            _tryRefund(all[i]);
        }
    }

    function unpark() external { //+
        parked[msg.sender] -= 1 ether; //+
        (bool ok, ) = msg.sender.call{value: 1 ether}(""); //+
        require(ok, "failed"); //+
    } //+

    function _tryRefund(address payable to) private {
        if (!to.send(1 ether)) revert("refund failed"); //-
        if (!to.send(1 ether)) parked[to] += 1 ether; //+
    }
}
