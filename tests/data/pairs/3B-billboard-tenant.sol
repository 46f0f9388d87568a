// The old tenant can refuse the buyout and keep the board forever; the fix credits a failed send.
pragma solidity 0.5.17;

contract Billboard {
    address payable public tenant = msg.sender;
    uint256 public price;
    bytes32 public advert;
    mapping(address => uint256) public unpaid; //+
    function rent(bytes32 content) external payable {
        require(msg.value > price, "price");
        address payable old = tenant;
        tenant = msg.sender;
        price = msg.value;
        advert = content;
        _buyOut(old);
    }
    function reclaim() external { //+
        uint256 v = unpaid[msg.sender]; //+
        unpaid[msg.sender] = 0; //+
        (bool ok, ) = msg.sender.call.value(v)(""); //+
        require(ok, "reclaim"); //+
    } //+
    function _buyOut(address payable old) private {
        if (!old.send(msg.value)) {
            revert("buyout"); //-
            unpaid[old] += msg.value; //+
        }
    }
}
