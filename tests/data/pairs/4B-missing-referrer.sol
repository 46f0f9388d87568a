// Buyers without a referrer send the commission to the zero address; the fix defaults to the house.
pragma solidity 0.8.39;

contract ReferralSale {
    address public immutable house = msg.sender;
    mapping(address => address) public referrer;
    mapping(address => uint256) public bought;

    function link(address r) external {
        require(r != address(0) && r != msg.sender, "referrer");
        referrer[msg.sender] = r;
    }

    function buy() external payable {
        bought[msg.sender] += msg.value;
        uint256 cut = msg.value / 20;
        _pay(_sponsor(msg.sender), cut);
        _pay(house, msg.value - cut);
    }

    function _sponsor(address buyer) private view returns (address r) {
        r = referrer[buyer];
        if (r == address(0)) r = house; //+
    }

    function _pay(address to, uint256 v) private {
        (bool ok, ) = to.call{value: v}("");
        require(ok, "pay");
    }
}
