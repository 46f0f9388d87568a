// Dues are forwarded under the stipend to a treasury whose receive writes storage; the fix forwards all gas.
pragma solidity 0.8.39;

contract ClubTreasury {
    address public immutable treasurer;
    uint256 public income;

    constructor(address t) { treasurer = t; }

    receive() external payable { income += msg.value; }

    function draw(uint256 amount) external {
        require(msg.sender == treasurer, "not treasurer");
        (bool ok, ) = treasurer.call{value: amount}("");
        require(ok, "draw failed");
    }
}

contract Membership {
    ClubTreasury public immutable treasury = new ClubTreasury(msg.sender);
    mapping(address => bool) public member;

    function join() external payable {
        require(msg.value == 0.1 ether, "wrong dues");
        member[msg.sender] = true;
        _bank(payable(address(treasury)));
    }

    function _bank(address payable to) private {
        to.transfer(msg.value); //-
        (bool ok, ) = to.call{value: msg.value}(""); //+
        require(ok, "banking failed"); //+
    }
}
